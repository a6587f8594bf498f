"""Calls that the bridge's tests make. `bare.py` adds this file to `cutline.browser.calls`."""

import ast
import inspect

from cutline.browser.held import held, need
from cutline.browser.tell import tell
from cutline.errors import CutlineError


def echo(value=None, content=None):
    return value if content is None else content[::-1]


def refuse():
    raise CutlineError("No such price.", field="fn_cost")


def hang():
    tell("hanging")
    while True:
        pass


def until_released(name):
    """A job that lasts until `hold(name)`."""
    while name not in held:
        yield 0.5
    return name


def hold(key, value=True):
    held[key] = value


def recall(key):
    return need(key)


async def run(code):
    """Run code, and return what it calls `result`."""
    names = {}
    ran = eval(compile(code, "<probe>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    if inspect.isawaitable(ran):
        await ran
    return names.get("result")
