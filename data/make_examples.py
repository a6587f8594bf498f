"""Make spam.csv and screening.csv: out-of-fold scores and true labels, and no features.

    python data/make_examples.py

It needs scikit-learn, and R with the kernlab package (Debian: r-cran-kernlab) for Spambase.
"""

import csv
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def write(
    name: str, column: str, features: NDArray[np.float64], labels: list[str], positive: str
) -> None:
    """Score each case with a logistic regression that was fitted on the other nine tenths."""
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=5000))
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    truths = [label == positive for label in labels]
    scores = cross_val_predict(model, features, truths, cv=folds, method="predict_proba")[:, 1]
    rows = [f"{score:.4f},{label}\n" for score, label in zip(scores, labels, strict=True)]
    Path(__file__).with_name(name).write_bytes("".join([f"score,{column}\n", *rows]).encode())


def spam() -> None:
    export = "data(spam, package='kernlab'); write.csv(spam, row.names=FALSE)"
    _, *rows = csv.reader(
        subprocess.check_output(["Rscript", "-e", export], text=True).splitlines()
    )
    features = np.log1p(np.array([row[:-1] for row in rows], dtype=float))
    write("spam.csv", "type", features, [row[-1] for row in rows], "spam")


def screening() -> None:
    """Only the ten mean measurements are used. In scikit-learn, 0 means malignant."""
    features, targets = load_breast_cancer(return_X_y=True)
    labels = ["malignant" if target == 0 else "benign" for target in targets]
    write("screening.csv", "diagnosis", features[:, :10], labels, "malignant")


if __name__ == "__main__":
    spam()
    screening()
