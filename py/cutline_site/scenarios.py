"""A scenario: a golden set in a CSV file, with its story, words and prices in a TOML file."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cutline import CutlineError, GoldenSet, read
from cutline.browser.calls.explorer import settings_from
from cutline.model.negated import refuse_negated
from cutline.model.settings import PRICES, SHARES
from cutline.text.words import FROM_THE_SCORES, Words

COLUMNS = (
    "score",
    "label",
    "positive",
    "predicted",
    "weight",
    "sample_weight",
    "amount",
    "group",
    "id",
    "text",
    "versus",
    "versus_predicted",
    "reverse",
)
WORDS = tuple(name for name in vars(Words()) if name not in FROM_THE_SCORES)
TEXTS = ("title", "file", "story", "credit", "licence", "no_band")
TABLES = {"columns": COLUMNS, "words": WORDS, "hints": PRICES, "settings": None, "presets": None}


@dataclass(frozen=True, eq=False)
class Scenario:
    """`hints` say what each price stands for. `no_band` says why there is no review band.

    `credit` stands in the page, and the longer `licence` in the site's file of licences.
    Scenarios that read the same file have the same `asset`, the site's one copy of it.
    """

    name: str
    title: str
    csv: Path
    asset: str
    cases: GoldenSet
    words: Words
    settings: dict[str, Any]
    story: str = ""
    credit: str = ""
    licence: str = ""
    no_band: str = ""
    columns: dict[str, Any] = field(default_factory=dict)
    hints: dict[str, str] = field(default_factory=dict)
    presets: dict[str, dict[str, float]] = field(default_factory=dict)

    @property
    def has_band(self) -> bool:
        return settings_from(self.settings).searches_bands


def load(path: Path) -> Scenario:
    """Read a scenario. Any mistake is a CutlineError that names the file."""
    try:
        return _scenario(path, tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (CutlineError, tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        key = getattr(error, "field", None)
        if key == "skip_bad_rows":  # The fault is in the data, and the message names that file.
            raise
        advice = f" See {key}{'. Write 80% as 0.8' * (key in SHARES)}." if key else ""
        raise CutlineError(f"{path}: {error}{advice}") from None


def load_all(paths: Mapping[str, Path]) -> dict[str, Scenario]:
    """Read scenarios by name. A file that several of them read is named after the first."""
    loaded = {name: load(path) for name, path in paths.items()}
    assets: dict[Path, str] = {}
    for name in sorted(loaded):
        assets.setdefault(loaded[name].csv, loaded[name].asset)
    return {name: replace(each, asset=assets[each.csv]) for name, each in loaded.items()}


def _scenario(path: Path, given: dict[str, Any]) -> Scenario:
    _check_keys(given)
    file = path.parent / given.pop("file", f"{path.stem}.csv")
    columns: dict[str, Any] = {
        key: value if key == "reverse" else str(value)
        for key, value in given.pop("columns", {}).items()
    }
    cases = _cases(file, columns)
    settings = given.pop("settings", {})
    if missing := settings_from(settings).missing_stakes():
        raise CutlineError(f"{missing} Prices go under [settings].")
    refuse_negated(cases, settings_from(settings))
    if given.get("no_band") and "review_cost" in settings:
        raise CutlineError("A scenario with no_band has no review_cost.")
    for name, prices in given.get("presets", {}).items():
        if not isinstance(prices, dict) or not prices.keys() <= settings.keys() & PRICES.keys():
            raise CutlineError(f"The preset “{name}” may only set prices that are in [settings].")
        settings_from(settings | prices)
    nouns = given.pop("words", {})
    plurals = {f"{name}s": f"{word}s" for name, word in nouns.items() if f"{name}s" in WORDS}
    words = Words.of(cases, **plurals | nouns)
    title = given.pop("title", path.stem)
    asset = f"{path.stem}.csv"
    return Scenario(path.stem, title, file, asset, cases, words, settings, columns=columns, **given)


def _cases(file: Path, columns: dict[str, Any]) -> GoldenSet:
    try:
        return read(file, **columns)
    except CutlineError as error:
        if error.field != "skip_bad_rows":
            raise
        cause = f"{file}: {error} Correct or remove each such row."
        raise CutlineError(cause, field=error.field) from None


def _check_keys(given: dict[str, Any]) -> None:
    for key, value in given.items():
        if key not in (*TEXTS, *TABLES):
            raise CutlineError(f"“{key}” is not one of {', '.join([*TEXTS, *TABLES])}.")
        if not isinstance(value, str if key in TEXTS else dict):
            raise CutlineError(
                f"“{key}” must be {'text' if key in TEXTS else f'a table, [{key}]'}."
            )
        if (known := TABLES.get(key)) and (unknown := set(value) - set(known)):
            raise CutlineError(f"[{key}] has no “{min(unknown)}”. It takes {', '.join(known)}.")
