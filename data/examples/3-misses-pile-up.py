# Misses hurt more as they pile up
# One is forgiven. Many lose you the customer.
def cost(flagged, fp, missed, abstained,
         flag_cost, fp_cost, fn_cost, review_cost):
    misses = fn_cost * missed ** 1.5
    flags = flag_cost * flagged + fp_cost * fp
    return flags + misses + review_cost * abstained
