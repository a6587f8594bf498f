"""A policy as a rule in words, in the file's own column and units."""

from typing import NamedTuple

from cutline.model.golden import Source
from cutline.model.policy import Policy
from cutline.text.words import Words


class Rule(NamedTuple):
    title: str
    words: str


def rule(policy: Policy, source: Source, words: Words) -> Rule:
    """The rule for a policy. If the scores were reversed on reading, it turns them back.

    >>> print(rule(Policy(-7), Source("a.csv", "days", "churned", reverse=True), Words()).title)
    Flag at 7.00 and below
    """
    above, below = ("below", "above") if source.reverse else ("above", "below")
    when = f"when “{source.score}” is"

    def own(cut: float) -> str:
        return words.cut(-cut if source.reverse else cut)

    if policy.band:
        inner, outer = map(own, policy.band)
        span = f"{outer} to {inner}" if source.reverse else f"{inner} to {outer}"
        return Rule(
            f"Review from {span}, and flag {above} that",
            f"Flag {words.cases} {when} {above} {outer}. Send them to a person when it is from"
            f" {span}, both included. Pass them when it is {below} {inner}.",
        )
    if policy.threshold is None:
        return Rule("Flag nothing", f"Pass all {words.cases}.")
    cut = own(policy.threshold)
    return Rule(
        f"Flag at {cut} and {above}",
        f"Flag {words.cases} {when} {cut} or {above}. Pass the rest.",
    )
