"""The decision record: a choice written down, so that others can read it and check it later.

`decision` gathers the evidence, and `export` makes a file of it. `stored` reads the JSON back, and
`verdict` holds that against newer data.
"""
