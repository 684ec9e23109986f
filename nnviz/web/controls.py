"""Controls whose values live in the page's link. A link can't ask for more than its control allows.

`resets` names the settings that go back to their defaults when this one changes.
"""

import math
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
from nnviz.wording import amount, local, number_marks

Number = TypeVar("Number", int, float)
Value = TypeVar("Value")

MAX_TEXT = 2000
MAX_SEED = 999_999

_panel_is_open: ContextVar[bool | None] = ContextVar("panel_is_open", default=None)  # None outside any panel


def _is_hidden() -> bool:
    return link.is_silent() or _panel_is_open.get() is False


@contextmanager
def folded(label: str, key: str, *, popover: bool = False) -> Iterator[bool]:
    """Settings that are folded away. While closed, its controls give their values but send nothing to the browser."""
    options: dict[str, Any] = {"key": f"{key}_{language.get()}", "on_change": "rerun", "icon": ":material/tune:"}
    panel = None if _is_hidden() else (st.popover if popover else st.expander)(label, **options)
    is_open = panel is not None and bool(panel.open)
    token = _panel_is_open.set(is_open)
    try:
        with panel or nullcontext():
            yield is_open
    finally:
        _panel_is_open.reset(token)


def note(key: str, label: str, difference: str | None) -> None:
    """Tell the shell of a folded setting, and of its value if that isn't the preset's, to show beside the title."""
    link.current().folded[key] = None if difference is None else (label, difference)


def row() -> AbstractContextManager[object]:
    """A lesson's few settings, above it on a wide screen and below it on a phone."""
    return nullcontext() if _is_hidden() else st.container(horizontal=True, vertical_alignment="bottom", key="settings")


def grid(columns: int) -> AbstractContextManager[object]:
    return nullcontext() if _is_hidden() else st.grid(columns, min_column_width=140, vertical_alignment="bottom")


def caption(text: str) -> None:
    if not _is_hidden():
        st.caption(text)


def _draw(
    widget: Callable[..., Any], label: str, *arguments: Any, binding: tuple[Any, ...], differs: str | None, **looks: Any
) -> None:
    if _panel_is_open.get() is not None:
        note(binding[0], label, differs)
    if not _is_hidden():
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
    differs = None if value == (default or next(iter(options))) else options[value]
    binding = (key, value, str, resets, part)
    _draw(widget, label, list(options), format_func=options.get, binding=binding, differs=differs, **looks)
    return value


buttons = partial(_choose, partial(st.segmented_control, required=True, wrap=True))
menu = partial(_choose, st.selectbox)


def preset(
    key: str,
    label: str,
    options: Mapping[str, str],
    default: str | None = None,
    *,
    resets: Iterable[str] = (),
    menu: bool = False,
    **looks: Any,
) -> str:
    """A preset is the whole preset: choosing it, even again, puts every folded setting back to its default."""
    value = read_choice(key, options, default)
    if _is_hidden():
        return value
    widget = link.widget_showing(f"{key}_{'menu' if menu else 'buttons'}", value)

    def choose() -> None:
        wiped = dict.fromkeys({*link.current().folded, *resets} - {key})
        change = link.replace if wiped.keys() & link.settings().keys() else link.write
        change(**wiped, **{key: st.session_state[widget] or value})

    draw: Callable[..., Any] = st.selectbox if menu else partial(st.segmented_control, wrap=True)
    draw(label, list(options), format_func=options.__getitem__, key=widget, on_change=choose, **looks)
    return value


def _differs(value: float | None, default: float | None) -> str | None:
    return None if value is None or value == default else str(value) if isinstance(value, int) else amount(value, 6)


def slider(key: str, label: str, low: Number, high: Number, default: Number, **looks: Any) -> Number:
    value = read_number(key, low, high, default)
    looks |= {"binding": (key, value), "differs": _differs(value, default)}
    if isinstance(low, int) or number_marks()[0] == ".":
        _draw(st.slider, label, low, high, **looks)
    else:  # st.slider can write only a decimal point.
        looks.pop("format", None)
        step = looks.pop("step", 0.01)
        stops: set[float] = {
            round(low + step * count, 9) for count in range(math.floor((high - low) / step + 1e-9) + 1)
        }
        _draw(st.select_slider, label, sorted({*stops, value}), format_func=partial(amount, digits=6), **looks)
    return value


def _number_box(
    key: str, label: str, low: Number, high: Number, default: Value, resets: Iterable[str] = (), **looks: Any
) -> Number | Value:
    value: Any = read_number(key, low, high, default)
    looks["differs"] = _differs(value, default)  # type: ignore[arg-type]
    if isinstance(low, int) or number_marks()[0] == ".":
        _draw(
            st.number_input, label, low, high, *[None] * (default is None), binding=(key, value, str, resets), **looks
        )
    else:  # A number box takes its decimal mark from the browser, whatever the page's language.
        text = "" if value is None else local(f"{value:.10g}")
        looks = {name: look for name, look in looks.items() if name not in ("step", "format")}
        _draw(st.text_input, label, binding=(key, text, lambda text: text.strip() or None, resets), **looks)
    return value


def number(
    key: str, label: str, low: Number, high: Number, default: Number, *, resets: Iterable[str] = (), **looks: Any
) -> Number:
    return _number_box(key, label, low, high, default, resets, **looks)


def seed(key: str = "seed", default: int = 0, **looks: Any) -> int:
    return number(key, _("Seed"), 0, MAX_SEED, default, **looks)


def optional_number(key: str, label: str, low: Number, high: Number) -> Number | None:
    return _number_box(key, label, low, high, None, placeholder=_("Automatic"))


def switch(key: str, label: str, **looks: Any) -> bool:
    value = read_switch(key)
    _draw(st.toggle, label, binding=(key, value, int), differs="✓" if value else None, **looks)
    return value


def typed(
    key: str,
    label: str,
    default: str,
    parse: Callable[[str], Value],
    *,
    resets: Iterable[str] = (),
    needs: str = "",
    lines: bool = False,
    width: Any = "stretch",
    **looks: Any,
) -> Value:
    """Text that `parse` makes a value of. Bad text stays in its box, with the reason, while the default applies.

    While the box that it `needs` holds bad text, its own text is kept too, but neither used nor judged.
    """
    text = link.read(key, default, str)
    value, error = _parsed(text, parse)
    is_waiting = needs in link.current().faulty
    if error or is_waiting:
        link.current().faulty.add(key)
        error = None if is_waiting else error
    usual, _no_error = (value, None) if text == default else _parsed(default, parse)
    shown = local(text) if "," not in text and value is not None and _parsed(local(text), parse)[0] == value else text
    binding = (key, shown, lambda text: text.strip() or None, resets)
    box = partial(st.text_area, height=130) if lines else st.text_input
    with nullcontext() if _is_hidden() else st.container(gap="xsmall", width=width):
        _draw(box, label, binding=binding, differs=shown if error or value != usual else None, **looks)
        if error and _is_hidden():
            link.current().errors[key] = f"{label}: {error}"
        elif error:
            show_error(error)
    return parse(default) if error or is_waiting else value  # type: ignore[return-value]


def _parsed(text: str, parse: Callable[[str], Value]) -> tuple[Value | None, str | None]:
    if len(text) > MAX_TEXT:
        return None, _("That is more than {most} characters.").format(most=MAX_TEXT)
    try:
        return parse(text), None
    except InputError as error:
        return None, str(error)


def tabs(key: str, views: Mapping[str, tuple[str, Callable[[], None]]]) -> None:
    """Each view is a label and the function that draws it. Only the open one is computed."""
    keys, labels = list(views), [label for label, _draw_view in views.values()]
    label, draw_view = views[read_choice(key, keys)]
    with st.tabs(labels, **link.bind(key, label, lambda name: keys[labels.index(name)]))[labels.index(label)]:
        draw_view()
