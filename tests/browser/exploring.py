"""Ways to read and work the explorer, as a user would."""

from browsing import python_ready


def open_home(page, link=""):
    page.goto(f"index.html{link}")
    python_ready(page)
    return page


def text(page, key):
    return page.locator(f'[data-text="{key}"]').first


def slider(page, name="Threshold"):
    return page.get_by_role("slider", name=name, exact=True)


def box(page, name):
    return page.get_by_role("spinbutton", name=name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page, title):
    page.locator("summary", has_text=title).click()


def x_of(page, tick):
    """Where a tick of the main axis is on the screen."""
    bounds = page.locator('.plot [data-chart="axis"]').get_by_text(tick, exact=True).bounding_box()
    return bounds["x"] + bounds["width"] / 2


def centre(locator):
    bounds = locator.bounding_box()
    return bounds["x"] + bounds["width"] / 2, bounds["y"] + bounds["height"] / 2


def drag(page, handle, dx):
    x, y = centre(page.locator(f'[data-handle="{handle}"]'))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y, steps=8)
    page.mouse.up()
