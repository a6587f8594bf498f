"""The explorer's calls. The builder makes the same ones to prebuild a page."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from cutline.browser.held import held, need
from cutline.browser.views import first_look as look
from cutline.browser.views import panels as views
from cutline.browser.views.marks import plain
from cutline.browser.views.scene import Scene, View
from cutline.errors import CutlineError
from cutline.jobs import Job
from cutline.model.axis import Axis, axis
from cutline.model.golden import GoldenSet
from cutline.model.piles import Piles
from cutline.model.policy import Policy
from cutline.model.settings import NAMES, PRICES, Settings
from cutline.search.analysis import Analysis, study
from cutline.text.formats import amount, percent
from cutline.text.words import Words
from cutline.uncertainty.design import Design, design_of

if TYPE_CHECKING:
    from cutline.uncertainty.resamples import Resamples

SCENES_KEPT = 16
WITH_INTERVALS = {"uncertainty", "promise", "growth", "calibration"}


@dataclass
class _Prepared:
    """What is worked out once for a golden set, and its most recent scenes."""

    cases: GoldenSet
    axis: Axis
    groups: dict[str, Piles] = field(default_factory=dict)
    samples: list[Design] = field(default_factory=list)
    design: Design | None = None
    supply: "Resamples | None" = None
    scenes: dict[object, Scene] = field(default_factory=dict)


_sets: dict[str, _Prepared] = {}


def settings_from(given: dict[str, Any]) -> Settings:
    """Settings from the page's state, a scenario or a lesson."""
    if unknown := given.keys() - NAMES.keys():
        raise CutlineError(f"There is no setting called {min(unknown)}.", field=min(unknown))
    return Settings(**given)


def load(data: str, name: str, columns: dict[str, Any], content: bytes) -> Job[None]:
    """Hold a scenario's file under its key."""
    from cutline.files.reader import from_bytes

    held[data] = yield from from_bytes(content, name, **columns)


def describe(data: str, words: dict[str, str] | None = None) -> View:
    """What the page needs to know about a golden set before it can ask for a view."""
    prepared = _prepared(data)
    cases, stops = prepared.cases, prepared.axis.stops
    said = Words.of(cases, **words or {})
    share = percent(cases.base_rate)
    return {
        "key": data,
        "summary": f"The set has {said.number_of('positive', cases.positives.total)}"
        f" among {amount(cases.total)} ({share}).",
        "base_rate": share,
        "share": cases.base_rate,
        "is_large": look.is_needed(cases),
        "uses": [name for name, has_use in views.USES.items() if has_use(cases)],
        "words": asdict(said),
        "axis": prepared.axis._asdict()
        | {"labels": [said.cut(stop) for stop in stops], "sign": cases.direction.sign},
        "middle": prepared.axis.middle,
    }


def describe_file(data: str) -> View:
    """`describe` for a user's own file, with what a scenario would add. Both mistakes cost 1.

    An agent's answers start as accepted or reviewed, and `passing` is then the other way to decide.
    An amount prices a miss, so a file that has one starts with misses.
    """
    from cutline.cell.starter import starters

    described, source = describe(data), need(data).source
    described |= {
        "title": source.name,
        "story": f"{source.name}. {described['summary']}",
        "hints": {"fn_cost": f"times {source.amount}"} if source.amount else {},
    }
    passing = {
        "settings": {"threshold": described["middle"], "fp_cost": 1, "fn_cost": 1},
        "prices": list(PRICES),
        "starters": starters(PRICES, amounts=need(data).amounts is not None),
        "presets": {
            "A miss costs more": {"fp_cost": 1, "fn_cost": 10},
            "A false alarm costs more": {"fp_cost": 10, "fn_cost": 1},
        },
    }
    if not source.predicted or source.amount:
        return described | passing
    prices = {"fp_cost": 10, "review_cost": 1}
    return described | {
        "settings": {"threshold": described["middle"], "accept_or_review": True, **prices},
        "prices": list(prices),
        "starters": starters(prices, amounts=False),
        "presets": {},
        "passing": passing,
    }


def fixed(panels: Sequence[str], at: dict[str, Any] | None = None, **request: Any) -> Job[View]:
    """The part of the view that stays the same while the threshold moves.

    With the settings `at`, it also brings their part under "moving", which saves the page a call.
    """
    scene = yield from scene_for(panels=panels, **request)
    view = yield from views.fixed(scene, panels)
    if at:
        with suppress(CutlineError):  # The page then asks for that part, and hears why.
            view["moving"] = yield from moving(panels, **request | {"settings": at})
    return view


def moving(panels: Sequence[str], **request: Any) -> Job[View]:
    """The part of the view that follows the threshold or band."""
    scene = yield from scene_for(panels=panels, **request)
    settings = settings_from(request["settings"])
    now = scene.problem.outcome(Policy.on(scene.analysis.cases, settings.threshold, settings.band))
    return views.moving(scene, now, panels)


def first_look(
    data: str,
    settings: dict[str, Any],
    words: dict[str, Any],
    cost: str,
    panels: Sequence[str],
    **_: Any,
) -> Job[View]:
    """A whole view, less all that needs the search. That may take seconds on a large set."""
    prepared, chosen = _prepared(data), settings_from(settings)
    analysis = Analysis.unsearched(prepared.cases, chosen, need(cost))
    now = analysis.problem.outcome(Policy.on(prepared.cases, chosen.threshold, chosen.band))
    return (yield from look.view(Scene(analysis, Words(**words), prepared.axis), now, panels))


def stops(
    panels: Sequence[str], thresholds: Sequence[float | None], band: Any, **request: Any
) -> Job[list[View]]:
    """The moving part of the view at each of several thresholds, with the same band."""
    scene = yield from scene_for(panels=panels, **request)
    found = []
    for threshold in thresholds:
        now = scene.problem.outcome(Policy.on(scene.analysis.cases, threshold, band))
        found.append(views.moving(scene, now, panels))
        yield len(found) / len(thresholds)
    return found


def stability(**request: Any) -> Job[View]:
    """The bootstrap's part of the view. It is slow, so the page asks for it apart."""
    from cutline.browser.views import uncertainty

    return plain((yield from uncertainty.stability((yield from scene_for(**request)))))


def comparison(**request: Any) -> Job[View]:
    """The verdict on two models. It rests on a bootstrap, so the page asks for it apart."""
    from cutline.browser.views import versus

    return plain((yield from versus.interval((yield from scene_for(**request)))))


def drop_scenes(cost: object) -> None:
    """Let go of all that was worked out with a learner's function."""
    for prepared in _sets.values():
        kept = prepared.scenes.items()
        for key in [key for key, scene in kept if scene.problem.own_cost is cost]:
            del prepared.scenes[key]


def resamples(draws: int, **request: Any) -> Job[View]:
    """The other samples that have been drawn, or why there can be none."""
    from cutline.browser.views import resample
    from cutline.uncertainty.redraw import supply_for

    scene, prepared = (yield from scene_for(**request)), _prepared(request["data"])
    try:
        if not prepared.supply:
            prepared.supply = yield from supply_for(prepared.cases, prepared.axis.stops)
        return plain((yield from resample.drawn_so_far(scene, prepared.supply, draws)))
    except CutlineError as refusal:
        return plain({"resamples_said": f"No sample can be drawn. {refusal}"})


def _prepared(data: str) -> _Prepared:
    cases = need(data)
    for key in [key for key, old in _sets.items() if held.get(key) is not old.cases]:
        del _sets[key]
    if data not in _sets:
        _sets[data] = _Prepared(cases, axis(cases))
    return _sets[data]


def scene_for(
    data: str,
    settings: dict[str, Any],
    words: dict[str, Any],
    cost: str | None = None,
    search_bands: bool = False,
    rates: Sequence[float] = (),
    panels: Sequence[str] = (),
) -> Job[Scene]:
    """The analysis that a request is about. It is worked out once, and kept while it is in use."""
    prepared = _prepared(data)
    cases, scenes, own = prepared.cases, prepared.scenes, need(cost) if cost else None
    chosen = settings_from(settings).without("threshold", "band")
    key = (chosen, own, search_bands, Words(**words).under(chosen))
    scene = scenes.pop(key, None)
    if scene is None:
        analysis = yield from study(cases, chosen, own, bands=search_bands or not own)
        scene = Scene(analysis, key[-1], prepared.axis)
    scenes[key] = scene
    if len(scenes) > SCENES_KEPT:
        del scenes[next(iter(scenes))]
    if "groups" in panels and not prepared.groups:
        from cutline.model.groups import split_by_group

        prepared.groups = yield from split_by_group(cases)
    if WITH_INTERVALS.intersection(panels):
        scene.design = prepared.design = prepared.design or (yield from design_of(cases))
    if "growth" in panels and not prepared.samples:
        from cutline.browser.views.growth import samples

        prepared.samples = yield from samples(scene.design)
    scene.rates, scene.groups, scene.samples = rates, prepared.groups, prepared.samples
    return scene
