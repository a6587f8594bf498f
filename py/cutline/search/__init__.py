"""The answer: the cheapest policy. Read the files in this order.

exhaustive        try every policy; this defines the answer
candidates        who wins, when costs are equal
spans, bounds     runs of thresholds, and the least that each could cost
branch_and_bound  drop the runs that cannot win
running_sums      one pass over what is left
bands             pair a band's two edges, under limits
cheapest          the entry point, which picks the method
"""
