"""The answer: the cheapest policy. Start with `exhaustive`."""
