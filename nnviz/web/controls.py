"""Controls whose values live in the page's link. A link can't ask for more than its control allows.

`resets` names the settings that go back to their defaults when this one changes.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from nnviz.errors import InputError
from nnviz.i18n import _, language
from nnviz.web import link
from nnviz.web.widgets import show_error

Number = TypeVar("Number", int, float)
Value = TypeVar("Value")

MAX_TEXT = 600
MAX_SEED = 999_999

_hidden = ContextVar("hidden", default=False)


@contextmanager
def folded(label: str, key: str, *, popover: bool = False) -> Iterator[bool]:
    """Settings that are folded away. While closed, its controls give their values but send nothing to the browser."""
    options: dict[str, Any] = {"key": f"{key}_{language.get()}", "on_change": "rerun", "icon": ":material/tune:"}
    panel = st.popover(label, **options) if popover else st.expander(label, **options)
    token = _hidden.set(not panel.open)
    try:
        with panel:
            yield bool(panel.open)
    finally:
        _hidden.reset(token)


def row() -> AbstractContextManager[object]:
    """A lesson's few settings, above it on a wide screen and below it on a phone."""
    return st.container(horizontal=True, vertical_alignment="bottom", key="settings")


def grid(columns: int) -> AbstractContextManager[object]:
    return nullcontext() if _hidden.get() else st.grid(columns, min_column_width=140, vertical_alignment="bottom")


def _draw(widget: Callable[..., Any], label: str, *arguments: Any, binding: tuple[Any, ...], **looks: Any) -> None:
    if not _hidden.get():
        widget(label, *arguments, **link.bind(*binding), **looks)


def read_choice(key: str, options: Iterable[str], default: str | None = None) -> str:
    keys = list(options)
    return link.read(key, default or keys[0], lambda text: keys[keys.index(text.lower())])


def read_switch(key: str) -> bool:
    return read_choice(key, ["0", "1"]) == "1"


def read_number(key: str, low: Number, high: Number, default: Value) -> Number | Value:
    def parse(text: str) -> Number:
        value = type(low)(text.replace(",", "."))
        if not low <= value <= high:
            raise ValueError(text)
        return value

    return link.read(key, default, parse)


def _choose(
    widget: Callable[..., Any],
    key: str,
    label: str,
    options: Mapping[str, str],
    default: str | None = None,
    *,
    resets: Iterable[str] = (),
    part: str = "",
    **looks: Any,
) -> str:
    value = read_choice(key, options, default)
    _draw(widget, label, list(options), format_func=options.get, binding=(key, value, str, resets, part), **looks)
    return value


buttons = partial(_choose, partial(st.segmented_control, required=True, wrap=True))
menu = partial(_choose, st.selectbox)


def slider(key: str, label: str, low: Number, high: Number, default: Number, **looks: Any) -> Number:
    value = read_number(key, low, high, default)
    _draw(st.slider, label, low, high, binding=(key, value), **looks)
    return value


def number(
    key: str, label: str, low: Number, high: Number, default: Number, *, resets: Iterable[str] = (), **looks: Any
) -> Number:
    value = read_number(key, low, high, default)
    _draw(st.number_input, label, low, high, binding=(key, value, str, resets), **looks)
    return value


def seed(key: str = "seed", default: int = 0, **looks: Any) -> int:
    return number(key, _("Seed"), 0, MAX_SEED, default, **looks)


def optional_number(key: str, label: str, low: Number, high: Number) -> Number | None:
    value = read_number(key, low, high, None)
    _draw(st.number_input, label, low, high, None, binding=(key, value), placeholder=_("Automatic"))
    return value


def switch(key: str, label: str, **looks: Any) -> bool:
    value = read_switch(key)
    _draw(st.toggle, label, binding=(key, value, int), **looks)
    return value


def typed(
    key: str,
    label: str,
    default: str,
    parse: Callable[[str], Value],
    *,
    resets: Iterable[str] = (),
    lines: bool = False,
    width: Any = "stretch",
    **looks: Any,
) -> Value:
    """Text that `parse` makes a value of. Bad text stays in its box, with the reason, while the default applies."""
    text = link.read(key, default, lambda text: text[:MAX_TEXT])
    binding = (key, text, lambda text: text.strip() or None, resets)
    with nullcontext() if _hidden.get() else st.container(gap="xsmall", width=width):
        _draw(partial(st.text_area, height=130) if lines else st.text_input, label, binding=binding, **looks)
        try:
            return parse(text)
        except InputError as error:
            if _hidden.get():
                link.ignore(key)
            else:
                show_error(error)
            return parse(default)


def tabs(key: str, views: Mapping[str, tuple[str, Callable[[], None]]]) -> None:
    """Each view is a label and the function that draws it. Only the open one is computed."""
    keys, labels = list(views), [label for label, _draw_view in views.values()]
    label, draw_view = views[read_choice(key, keys)]
    with st.tabs(labels, **link.bind(key, label, lambda name: keys[labels.index(name)]))[labels.index(label)]:
        draw_view()
