"""The answer: the cheapest policy. Read the files in this order.

exhaustive        try every policy; this defines the answer
candidates        who wins, when costs are equal
spans, bounds     runs of thresholds, and the least that each could cost
branch_and_bound  drop the runs that cannot win
bands             pair a band's two edges without trying every pair
running_sums      one pass over the runs that are left
cheapest          the entry point, which picks the method
good_range, nearest, analysis    what is said around the answer

A *pile* is one class's scores in order (`model/piles.py`). A case's *amount* multiplies the price
of missing it, and is 1 unless the data says otherwise. A `Job` is a generator that yields its
progress, so that a browser can pause it (`jobs.py`); the yields are no part of the logic.
"""
