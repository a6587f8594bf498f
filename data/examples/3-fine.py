# A fine for too many misses
def cost(flagged, missed):
    fine = 500 if missed > 5 else 0
    usual = 2 * flagged + 30 * missed
    return usual + fine
