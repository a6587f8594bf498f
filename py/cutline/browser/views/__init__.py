"""Everything that the explorer shows, as plain data. Start with `panels`."""
