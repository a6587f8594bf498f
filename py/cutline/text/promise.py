"""A promise in words. With `answers`, a flag is an answer that is accepted."""

from cutline.errors import CutlineError
from cutline.model.problem import Outcome
from cutline.model.settings import Promise, Settings
from cutline.search.analysis import Analysis
from cutline.uncertainty.promise_precision import FEWEST_FLAGS
from cutline.uncertainty.shortfall import OutOfReachError

from .formats import count, percent, price
from .sentences import join
from .words import Words


def claim(promise: Promise, settings: Settings) -> str:
    """What is promised, as part of a sentence.

    >>> claim(Promise("precision", 0.95), Settings(accept_or_review=True))
    'at most 5% of accepted answers are wrong'
    >>> claim(Promise("recall", 0.975), Settings())
    'recall is at least 97.5%'
    """
    if settings.accept_or_review:
        return f"at most {_exact(1 - promise.share)} of accepted answers are wrong"
    return f"{promise.measure} is at least {_exact(promise.share)}"


def statement(promise: Promise, threshold: float, settings: Settings, words: Words) -> str:
    return (
        f"At a threshold of {words.cut(threshold)}, {claim(promise, settings)}, with 95%"
        f" confidence. This holds for new {words.cases} from the same population."
    )


def in_this_set(at: Outcome, settings: Settings, words: Words) -> str:
    """What the promised threshold does to the cases at hand."""
    counts = at.counts
    share = percent(counts.flagged / (counts.flagged + counts.fn + counts.tn + counts.abstained))
    if settings.accept_or_review:
        return (
            f"In this set it accepts {count(counts.flagged)} answers ({share}), with"
            f" {count(counts.fp)} wrong ({percent(counts.fp / counts.flagged)}), and sends"
            f" {count(counts.abstained)} to review."
        )
    return (
        f"In this set it flags {words.number_of('case', round(counts.flagged))} ({share}), with"
        f" precision {percent(counts.precision)} and recall {percent(counts.recall)}."
    )


def finding(analysis: Analysis, words: Words) -> str:
    """The promised threshold, if one was asked for."""
    at, settings = analysis.promised, analysis.settings
    if not at or at.threshold is None:
        return ""
    return join(
        statement(settings.promises[0], at.threshold, settings, words),
        in_this_set(at, settings, words),
        "" if analysis.problem.allows(at.counts) else "That does not meet your limits.",
    )


def refusal(error: CutlineError, promise: Promise, settings: Settings, words: Words) -> str:
    """Why nothing is promised."""
    if not isinstance(error, OutOfReachError):
        return str(error)
    if settings.accept_or_review:
        found = (
            f"accepts {FEWEST_FLAGS} answers or more has under {_exact(1 - promise.share)} wrong"
        )
    else:
        found = f"flags {FEWEST_FLAGS} {words.cases} or more has a precision over"
        found += f" {_exact(promise.share)}"
    return (
        f"This cannot be promised. In this set, no threshold that {found}."
        f" More {words.cases} like these would not help."
    )


def rechecked(promise: Promise, now: Outcome, settings: Settings) -> str:
    """A recorded promise, beside what its rule does on newer data."""
    share = getattr(now.counts, promise.measure)
    said = f"The record promises that {claim(promise, settings)}."
    if share is None:
        return said
    return f"{said} Here it is {percent(1 - share if settings.accept_or_review else share)}."


def _exact(share: float) -> str:
    """Never rounded, since that could promise more than was tested."""
    return f"{price(round(100 * share, 10))}%"
