"""Giving each row of a file its action, by the explorer's rule or an opened record's."""

from codecs import BOM_UTF8
from dataclasses import replace
from typing import Any

from cutline.browser.held import held, need
from cutline.errors import CutlineError
from cutline.files.limits import check_size
from cutline.jobs import Job
from cutline.model.policy import Policy
from cutline.pipeline.export import export
from cutline.pipeline.opening import advice_without_labels, is_unlabelled, table_for
from cutline.pipeline.rule import REVIEW, Rule
from cutline.pipeline.run import Run
from cutline.record.rule import rule as in_words
from cutline.record.stored import loads
from cutline.text.words import Words

from .explorer import settings_from

MADE = "rows with actions"  # The last file that was made, until the page takes it.


def measure(size: int) -> None:
    """Refuse a file that is too large, before the page reads any of it."""
    with advice_without_labels():
        check_size(size)


def unlabelled(record: str, name: str, content: bytes) -> Job[bool]:
    """Whether a file is one to apply a record to, and not one to check it with."""
    source = loads(record).source
    try:
        return is_unlabelled((yield from table_for(source, content, name)), source)
    except CutlineError:  # The opener says what is wrong with it.
        return False


def describe(request: dict[str, Any], record: str | None) -> dict[str, str]:
    """The rule in words, and which rows a person would want by themselves."""
    rule = _rule(request, record)
    words = Words() if record else Words(**request["words"])
    said = in_words(rule.settings.policy, rule.source, words.under(rule.settings)).words
    if REVIEW in rule.choices:
        return {"rule": said, "only": REVIEW, "label": "Only the review queue"}
    return {"rule": said, "only": "flag", "label": "Only the flagged rows"}


def make(
    request: dict[str, Any], record: str | None, name: str, only: str | None, content: bytes
) -> Job[str]:
    """Make the CSV, and say what it holds."""
    rule = _rule(request, record)
    table = yield from table_for(rule.source, content, name)
    made = yield from export(Run(rule, table), only=only, for_spreadsheet=True)
    held[MADE] = BOM_UTF8 + made.content  # Without the mark, Excel does not read it as UTF-8.
    return " ".join(made.said)


def take() -> bytes:
    content: bytes = need(MADE)
    del held[MADE]
    return content


def _rule(request: dict[str, Any], record: str | None) -> Rule:
    if record:
        return Rule.recorded(loads(record))
    cases, settings = need(request["data"]), settings_from(request["settings"])
    shown = Policy.on(cases, settings.threshold, settings.band)
    return Rule.on(cases, replace(settings, band=shown.band))
