# Overtime above the team's capacity
CAPACITY = 150  # flags that fit in normal hours
OVERTIME = 6    # extra for each flag beyond that

def cost(flagged, fp, missed, abstained,
         flag_cost, fp_cost, fn_cost, review_cost):
    late = max(0, flagged - CAPACITY)
    flags = flag_cost * flagged + OVERTIME * late
    mistakes = fp_cost * fp + fn_cost * missed
    return flags + mistakes + review_cost * abstained
