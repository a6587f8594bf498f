"""The risk-coverage curve: the error rate of accepted answers, against the share accepted.

Any panel may add `promise_mark` to the view, made with `point`, and the chart then marks it.
"""

from cutline.model.problem import Outcome
from cutline.text.formats import percent
from cutline.text.sentences import join

from .scene import Scene, View, drawn, table

# Under this share, the error rate rests on so few answers that it does not set the chart's scale.
STEADY_SHARE = 0.05
HEADROOM = 1.1


def fixed(scene: Scene) -> View:
    accepting = {at.counts.flagged: at for at in (*scene.points, scene.everything)}
    points = [accepting[size] for size in sorted(accepting) if size]
    steady = [_error(at) for at in points if _share(at) >= STEADY_SHARE]
    rows = ((scene.name(threshold), scene.at(threshold)) for threshold in scene.rows)
    return {
        "risk": {
            "x": [drawn(_share(at)) for at in points],
            "y": [drawn(_error(at)) for at in points],
            "top": drawn(min(1, HEADROOM * max(steady)) or 1),
        },
        "risk_shape": _shape(scene, points),
        "risk_table": table(
            ["Threshold", *scene.say.pair.values()],
            ([name, percent(_share(at)), percent(at.counts.error_rate)] for name, at in rows),
        ),
    }


def moving(scene: Scene, now: Outcome) -> View:
    if not now.counts.flagged:
        said = "Now nothing is accepted, so the error rate is undefined."
        return {"risk_now": None, "risk_split": said}
    share, error = percent(_share(now)), percent(_error(now))
    return {
        "risk_now": point(now, f"{share} accepted, {error} wrong"),
        "risk_split": f"Now {share} of the {scene.words.cases} are accepted, and {error} of those"
        " are wrong: that is the error rate.",
    }


def point(outcome: Outcome, label: str) -> View:
    """Where a threshold stands on the chart."""
    return {"x": drawn(_share(outcome)), "y": drawn(_error(outcome)), "label": label}


def _shape(scene: Scene, points: list[Outcome]) -> str:
    whole = points[-1]
    half = min(points, key=lambda at: abs(_share(at) - 0.5))
    if not whole.counts.fp:
        return f"None of the {scene.words.cases} is wrong, so the error rate is always 0%."
    return join(
        f"If all are accepted, it is {percent(_error(whole))}.",
        f"If only the surest {percent(_share(half), 0)} are, it is {percent(_error(half))}."
        if half is not whole
        else "",
    )


def _share(outcome: Outcome) -> float:
    return outcome.counts.share_accepted or 0


def _error(outcome: Outcome) -> float:
    return outcome.counts.error_rate or 0
