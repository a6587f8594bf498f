"""The Jinja templates in this folder, and the page shell. All values are escaped."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..paths import PACKAGE, ROOT

environment = Environment(
    loader=FileSystemLoader([PACKAGE / "templates", ROOT]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(name: str, /, **context: object) -> Markup:
    """A template, filled in."""
    return Markup(environment.get_template(name).render(context))
