"""Reading a golden set from a file. Start with `reader`."""
