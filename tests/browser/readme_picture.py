"""Film the README's picture: the price of a miss is dragged in the code, and the valley moves.

Build the site, then run `.venv/bin/python tests/browser/readme_picture.py`.
"""

from io import BytesIO
from pathlib import Path

from browsing import PATIENCE, chromium_path
from cells import Cell
from exploring import centre, text
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from cutline_site import serve

ROOT = Path(__file__).parents[2]
PRICES = [*range(30, 61, 5), *range(55, 4, -5), *range(10, 30, 5)]  # Up, down, and back.
FIGURE = {"x": 16, "y": 196, "width": 1184, "height": 572}  # The page under its heading.
PIXELS = 6  # How far the pointer moves to change a number by one.
STEP, PAUSE = 160, 1100  # Milliseconds.
# A screenshot leaves the real pointer out.
POINTER = """() => {
    const pointer = document.body.appendChild(document.createElement("div"));
    pointer.style = `position: fixed; z-index: 9; width: 22px; height: 22px; margin: -11px;
        border-radius: 50%; background: #0004; pointer-events: none`;
    addEventListener("pointermove", ({ x, y }) => {
        Object.assign(pointer.style, { left: `${x}px`, top: `${y}px` });
    }, true);
}"""


def film(page):
    """A frame for each price."""
    number = Cell.at_home(page).code.locator(".cell-number").last
    x, y = centre(number)
    page.evaluate(POINTER)
    page.mouse.move(x, y)
    page.mouse.down()
    for price in PRICES:
        page.mouse.move(x + PIXELS * (price - PRICES[0]), y)
        expect(text(page, "arithmetic")).to_contain_text(f"+ {price} × 15", timeout=PATIENCE)
        yield Image.open(BytesIO(page.screenshot(clip=FIGURE))).convert("RGB")


def save(frames, path):
    """With one palette for all frames, a GIF stores only what changes."""
    palette = frames[0].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    turns = (PRICES[0], max(PRICES), min(PRICES))
    durations = [STEP] * len(PRICES)
    for price in turns:
        durations[PRICES.index(price)] = PAUSE
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    address = f"http://127.0.0.1:{serve.start(ROOT / 'dist').server_port}/"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(base_url=address, viewport={"width": 1200, "height": 768})
        page.set_default_timeout(PATIENCE)
        save(list(film(page)), ROOT / "docs" / "code-moves-the-curve.gif")
