# Wrong answers hurt more as they pile up
def cost(fp, abstained):
    harm = fp ** 1.2  # drag the 1.2
    return 10 * harm + 1 * abstained
