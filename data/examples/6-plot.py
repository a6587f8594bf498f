# Plot precision against recall
import matplotlib.pyplot as plt

scores = sorted({case.score for case in cases})
cuts = scores[:: 1 + len(scores) // 200]
counts = [cutline.score(cases, t) for t in cuts]

plt.plot([c.recall for c in counts],
         [c.precision for c in counts])
plt.xlabel("Recall")
plt.ylabel("Precision")
plt.title("What more recall costs in precision")
plt.show()
