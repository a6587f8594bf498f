"""A first figure fetches only what it uses. The rest comes when something opens it."""

import pytest
from cells import Cell
from playwright.sync_api import expect

EVERYDAY = """import matplotlib.pyplot as plt, numpy as np
plt.scatter(np.random.rand(5), np.arange(5), label="$x_i$")
plt.bar(["a", "b"], [1, 2])
plt.title("Cost", weight="bold")
plt.legend()"""
FIRST_USES = {
    "a font": ("bool(plt.title('Cost', family='serif').get_window_extent().width)", "True"),
    "a module": ("np.fft.fft([1, 1]).real.tolist()", "[2.0, 0.0]"),
    "an extension": ("len(plt.triplot([0, 1, 0], [0, 0, 1]))", "2"),
    "a caught error": ("try: import numpy.fft\nexcept: pass\n'fft' in vars(np)", "True"),
}


@pytest.mark.parametrize("use", FIRST_USES)
def test_the_rest_waits_for_its_first_use(page, plots, use):
    rests = []
    page.on("request", lambda request: "/rest-of-" in request.url and rests.append(request.url))
    cell = Cell.at_home(page)
    cell.run(EVERYDAY)
    expect(cell.output.get_by_role("img")).to_have_count(1)
    assert not rests
    code, value = FIRST_USES[use]
    cell.run(f"import matplotlib.pyplot as plt, numpy as np\nprint('once')\n{code}")
    shown = cell.output.get_by_role("group", name="Output").all_text_contents()
    assert "".join(shown).replace("\n", "") == f"once{value}"
    assert rests


def test_a_split_package_installs_with_micropip_and_again_after_a_stop(page, plots):
    cell = Cell.at_home(page)
    code = """import importlib, micropip
await micropip.install("numpy")
importlib.import_module("numpy").fft.fft([3, 4]).real.tolist(), "numpy" in micropip.list()"""
    cell.run(code)
    expect(cell.output).to_contain_text("([7.0, -1.0], True)")
    cell.start("while True: pass")
    expect(cell.status).to_contain_text("Still running")
    cell.button("Stop").click()
    cell.run(code)
    expect(cell.output).to_contain_text("([7.0, -1.0], True)")
