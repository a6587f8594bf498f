"""A policy as a rule in words, in the file's own column and units."""

from typing import NamedTuple

from cutline.model.policy import Policy
from cutline.model.source import Source
from cutline.text.words import Words


class RuleInWords(NamedTuple):
    title: str
    words: str


def rule(policy: Policy, source: Source, words: Words) -> RuleInWords:
    """The rule for a policy.

    >>> print(rule(Policy(7), Source("a.csv", "days", "churned", reverse=True), Words()).title)
    Flag at 7.00 and below
    """
    above, below = source.direction.flagged, source.direction.passed
    when = f"when “{source.score}” is"

    if policy.band:
        inner, outer = map(words.cut, source.direction.order(policy.band))
        span = " to ".join(map(words.cut, policy.band))
        return RuleInWords(
            f"Review from {span}, and flag {above} that",
            f"Flag {words.cases} {when} {above} {outer}. Send them to a person when it is from"
            f" {span}, both included. Pass them when it is {below} {inner}.",
        )
    flag, rest = words.say.flag.capitalize(), words.say.of_the_rest
    if policy.threshold is None:
        return RuleInWords(f"{flag} nothing", rest.format(f"all {words.cases}"))
    cut = words.cut(policy.threshold)
    return RuleInWords(
        f"{flag} at {cut} and {above}",
        f"{flag} {words.cases} {when} {cut} or {above}. {rest.format('the rest')}",
    )
