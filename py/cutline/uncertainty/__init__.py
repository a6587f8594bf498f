"""How much an answer owes to luck: intervals, the bootstrap and promises."""
