# Take the prices from the boxes
def cost(flagged, fp, missed,
         abstained, flag_cost, fp_cost,
         fn_cost, review_cost):
    return (flag_cost * flagged
            + fp_cost * fp
            + fn_cost * missed
            + review_cost * abstained)
