# Linear prices
# Change a line and run it. The curve follows.
def cost(tp, fp, fn, abstained,
         flag_cost, fp_cost, fn_cost, review_cost):
    flags = flag_cost * (tp + fp)
    mistakes = fp_cost * fp + fn_cost * fn
    reviews = review_cost * abstained
    return flags + mistakes + reviews
