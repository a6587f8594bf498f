"""The two ways to speak of a decision: flag or pass, and accept or review.

The model knows only flags. For an agent's answers, to flag is to accept, a positive is a right
answer, and all that is not accepted is reviewed. Sentences take those words from here.
"""

from typing import NamedTuple

from cutline.model.counts import ALL_RATIOS, RATIOS
from cutline.model.settings import NAMES


class Rows(NamedTuple):
    """What a table tells of a policy: the name of each figure, and its title."""

    cells: dict[str, str]
    ratios: dict[str, str]
    workload: dict[str, str]


class Vocabulary(NamedTuple):
    """Each field is named for what it says when cases are flagged."""

    flag: str  # The verb, which is also the action that a rule gives.
    flags: str
    flagging: str
    flagged: str
    otherwise: str  # The action on the other side of the threshold.
    of_the_rest: str  # A rule's order for those cases, given their name.
    a_positive: str
    positive: str  # As an adjective.
    no_flags: str
    work: str  # Of two policies that cost the same, the one with fewer of these wins.
    does_least: str  # Given the name of the cases.
    strict_does: str  # What a stricter threshold does more of.
    towards: tuple[str, str]  # What a looser threshold brings more of, and a stricter one.
    a_flag: str  # The subject of "pays".
    is_free: str  # Why it pays at any chance.
    exceed: str
    settings: dict[str, str]
    limits: dict[str, str]  # Each as a phrase, given its value.
    precision_is: str
    flags_come_to: str
    terms: dict[str, str]  # What each price is multiplied by.
    slips: dict[str, tuple[str, str]]  # A reviewer's mistake, and several, by its price.
    cells: dict[str, str]  # The counts, as rows of a table.
    sides: dict[str, str]  # The two counts that stand beside a cost.
    ratios: dict[str, str]  # Those that have an interval.
    pair: dict[str, str]  # The two ratios that pull against each other.
    pair_places: int  # Their decimals, as percentages, where room is short.
    workload: dict[str, str]  # What a threshold asks of people each day.
    policy: str
    actions: str
    columns: dict[str, str]  # The counts and ratios of a sweep, by their headers.

    def rows(self, *, band: bool) -> Rows:
        if not band:
            return Rows(self.cells, self.ratios, self.workload)
        return Rows(
            self.cells | {"abstained": "Sent to a person"},
            self.ratios | {"caught": ALL_RATIOS["caught"]},
            self.workload | {"reviews_per_day": "Reviews a day"},
        )


FLAGGING = Vocabulary(
    flag="flag",
    flags="flags",
    flagging="flagging",
    flagged="flagged",
    otherwise="pass",
    of_the_rest="Pass {}.",
    a_positive="the chance of a positive",
    positive="positive",
    no_flags="no flags",
    work="flags",
    does_least="flags the fewest {}",
    strict_does="misses",
    towards=("flags", "misses"),
    a_flag="a flag",
    is_free="a flag costs nothing, so a flag pays at any chance of a positive",
    exceed="pass",
    settings=NAMES,
    limits={
        "max_flags_per_day": "at most {} flags a day",
        "max_reviews_per_day": "at most {} reviews a day",
        "min_recall": "recall of at least {}",
        "min_precision": "precision of at least {}",
        "max_false_positive_rate": "a false-positive rate of at most {}",
    },
    precision_is="precision is {}",
    flags_come_to="flags come to {} a day",
    terms={
        "flag_cost": "flagged",
        "fp_cost": "false alarms",
        "fn_cost": "missed",
        "review_cost": "reviewed",
    },
    slips={"fp_cost": ("false alarm", "false alarms"), "fn_cost": ("miss", "misses")},
    cells={
        "tp": "Caught (TP)",
        "fp": "False alarms (FP)",
        "fn": "Missed (FN)",
        "tn": "Cleared (TN)",
    },
    sides={"flagged": "Flagged", "missed": "Missed"},
    ratios=RATIOS,
    pair={name: ALL_RATIOS[name] for name in ("precision", "recall")},
    pair_places=0,
    workload={"flags_per_day": "Flags a day"},
    policy="Threshold or band",
    actions="flag, review or pass",
    columns={name: name for name in ("flagged", "tp", "fp", "fn", "tn", *RATIOS)},
)

_OF_ANSWERS = {"share_accepted": "Share accepted", "error_rate": "Error rate"}
ACCEPTING = Vocabulary(
    flag="accept",
    flags="accepts",
    flagging="accepting",
    flagged="accepted",
    otherwise="review",
    of_the_rest="A person reviews {}.",
    a_positive="the chance of a right answer",
    positive="right",
    no_flags="none accepted",
    work="reviews",
    does_least="sends the fewest {} to review",
    strict_does="reviews",
    towards=("wrong answers", "reviews"),
    a_flag="accepting",
    is_free="a review costs as much as a wrong answer, or more, so accepting always pays",
    exceed="exceed",
    settings=NAMES
    | {
        "flag_cost": "the cost of accepting an answer",
        "fp_cost": "the cost of a wrong answer",
        "fn_cost": "the cost of rejecting a right answer",
        "max_flags_per_day": "the most answers accepted a day",
        "min_precision": "the least share of accepted answers that are right",
    },
    limits=FLAGGING.limits
    | {
        "max_flags_per_day": "at most {} answers accepted a day",
        "min_precision": "at least {} of accepted answers right",
    },
    precision_is="the share that is right is {}",
    flags_come_to="{} are accepted a day",
    terms={
        "flag_cost": "accepted",
        "fp_cost": "wrong",
        "fn_cost": "right rejected",
        "review_cost": "reviewed",
    },
    slips={
        "fp_cost": ("wrong answer let through", "wrong answers let through"),
        "fn_cost": ("right answer rejected", "right answers rejected"),
    },
    cells={"tp": "Accepted and right", "fp": "Accepted and wrong", "abstained": "Reviewed"},
    sides={"flagged": "Accepted", "abstained": "Reviewed"},
    ratios=_OF_ANSWERS,
    pair=_OF_ANSWERS,
    pair_places=1,
    workload={"reviews_per_day": "Reviews a day"},
    policy="Threshold",
    actions="accept or review",
    columns={
        "accepted": "flagged",
        "right": "tp",
        "wrong": "fp",
        "reviewed": "abstained",
        **{name: name for name in _OF_ANSWERS},
    },
)


def vocabulary(*, accepts: bool) -> Vocabulary:
    return ACCEPTING if accepts else FLAGGING
