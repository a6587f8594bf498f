# Count by hand
tp = fp = fn = tn = 0
for case in cases:
    flagged = case.score >= threshold
    if flagged and case.truth:
        tp += case.weight
    elif flagged:
        fp += case.weight
    elif case.truth:
        fn += case.weight
    else:
        tn += case.weight

print(f"At {threshold}: {tp=} {fp=} {fn=} {tn=}")
cutline.score(cases, threshold)  # the same
