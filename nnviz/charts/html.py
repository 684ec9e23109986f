"""Render the Jinja templates. Every value is escaped, so users' text stays text."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from nnviz.i18n import _, language, ngettext
from nnviz.learn.exact import operand, written, written_vector
from nnviz.wording import amount

STYLE_SHEET = Path(__file__).parent / "templates" / "lesson.css"
# "hebb/pixels.html" is the file pixels.html in hebb/templates/.
_FOLDERS = {folder.parent.name: folder for folder in Path(__file__).parents[1].rglob("templates")}

_environment = Environment(
    loader=PrefixLoader({name: FileSystemLoader(folder) for name, folder in _FOLDERS.items()}),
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
