# Overtime above the reviewers' capacity
def cost(fp, abstained):
    late = max(0, abstained - 800)
    work = 1 * abstained + 2 * late
    return work + 10 * fp
