"""The `cutline` command. Start with `main`."""
