"""Other people's score files: the columns to choose, a threshold, and its known counts."""

KNOWN = [
    ("two_class_example.csv", "Class1", "truth", "Class1", "0.5", (227, 50, 31, 192)),
    ("gpt_detectors.csv", ".pred_AI", "kind", "AI", "0.5", (1172, 454, 2545, 2014)),
    ("538_nfl_games.csv", "prob1", "prob1_outcome", "1", "0.5", (817, 457, 213, 395)),
    (
        "heart_test_predictions.xlsx",
        "Prob_Gradient_Boosting",
        "actual_heart_disease",
        "1",
        "0.0475",
        (785, 4580, 109, 13125),
    ),
]
CELLS = ("tp", "fp", "fn", "tn")
