"""A policy as a rule that someone can put into production, in the file's own column and units."""

from typing import NamedTuple

from cutline.model.golden import Source
from cutline.model.policy import Policy
from cutline.text.words import Words


class Rule(NamedTuple):
    """The Python and the SQL both give "flag", "review" or "pass" for one row."""

    title: str
    words: str
    python: str
    sql: str


def rule(policy: Policy, source: Source, words: Words) -> Rule:
    """The rule for a policy. If the scores were reversed on reading, it turns them back.

    >>> print(rule(Policy(-7), Source("a.csv", "days", "churned", reverse=True), Words()).python)
    "flag" if row['days'] <= 7.00 else "pass"
    """
    key = f"row[{source.score!r}]"
    column = '"{}"'.format(source.score.replace('"', '""'))
    over, under = ("<", ">") if source.reverse else (">", "<")
    above, below = ("below", "above") if source.reverse else ("above", "below")
    when = f"when “{source.score}” is"

    def own(cut: float) -> str:
        return words.cut(-cut if source.reverse else cut)

    # The SQL has no ELSE, so that a row with no score gets NULL and does not pass unseen.
    if policy.band:
        inner, outer = map(own, policy.band)
        span = f"{outer} to {inner}" if source.reverse else f"{inner} to {outer}"
        return Rule(
            f"Review from {span}, and flag {above} that",
            f"Flag {words.cases} {when} {above} {outer}. Send them to a person when it is from"
            f" {span}, both included. Pass them when it is {below} {inner}.",
            f'"flag" if {key} {over} {outer} else "review" if {key} {over}= {inner} else "pass"',
            f"CASE WHEN {column} {over} {outer} THEN 'flag' WHEN {column} {over}= {inner}"
            f" THEN 'review' WHEN {column} {under} {inner} THEN 'pass' END",
        )
    if policy.threshold is None:
        return Rule("Flag nothing", f"Pass all {words.cases}.", '"pass"', "'pass'")
    cut = own(policy.threshold)
    return Rule(
        f"Flag at {cut} and {above}",
        f"Flag {words.cases} {when} {cut} or {above}. Pass the rest.",
        f'"flag" if {key} {over}= {cut} else "pass"',
        f"CASE WHEN {column} {over}= {cut} THEN 'flag' WHEN {column} {under} {cut} THEN 'pass' END",
    )
