# Misses hurt more as they pile up
def cost(flagged, missed):
    harm = missed ** 1.5  # drag the 1.5
    return 2 * flagged + 30 * harm
