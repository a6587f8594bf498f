"""The question: a golden set, a policy, prices and limits, and what they count and cost."""
