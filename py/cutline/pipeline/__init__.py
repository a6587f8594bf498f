"""A decision at work: its rule, run on rows that need no labels.

`rule` gives a score its action, `run` does that for a table, and `export` writes the rows as CSV.
"""
