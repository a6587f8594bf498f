# Overtime above the team's capacity
def cost(flagged, missed):
    late = max(0, flagged - 150)
    work = 2 * flagged + 6 * late
    return work + 30 * missed
