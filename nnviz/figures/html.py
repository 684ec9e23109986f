"""Render the Jinja templates. Every value is escaped, so users' text stays text."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from nnviz.i18n import _, language, ngettext
from nnviz.supervised.exact import operand, written, written_vector
from nnviz.wording import amount

TEMPLATES = Path(__file__).parent / "templates"
STYLE_SHEET = TEMPLATES / "lesson.css"

_environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals |= {"_": _, "ngettext": ngettext, "language": language.get, "zip": zip}
_environment.filters |= {"amount": amount, "written": written, "operand": operand, "vector": written_vector}


def render(template: str, /, **values: object) -> Markup:
    return Markup(_environment.get_template(template).render(values))
