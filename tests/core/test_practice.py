"""The practice run before a learner's first key."""

from awaiting import awaited

from cutline.browser.calls import practice
from cutline.browser.held import held
from cutline.browser.views import curve


def test_it_draws_a_curve_with_its_own_code_and_leaves_nothing_held(monkeypatch):
    drawn, draw, before = [], curve.fixed, dict(held)
    monkeypatch.setattr(curve, "fixed", lambda scene: drawn.append(scene) or draw(scene))
    awaited(practice.once())
    assert [scene.prices for scene in drawn] == [{"flag_cost": 1, "fn_cost": 3}]
    assert held == before
