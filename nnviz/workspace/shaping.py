"""The steps that shape a table: taken in order, each in view with its own Undo."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nnviz.errors import InputError
from nnviz.hosting import costs
from nnviz.hosting.settings import current_limits
from nnviz.hosting.turns import turn
from nnviz.i18n import _
from nnviz.tables.reshape import Repeats, choose_columns, find_repeats, keep_rows, one_row_per
from nnviz.tables.table import Table
from nnviz.web import link
from nnviz.workspace.state import Desk, Instruction, workspace

FUNCTIONS: dict[str, Callable[..., Table]] = {each.__name__: each for each in (choose_columns, keep_rows, one_row_per)}
MOST_STEPS = 20


@dataclass(frozen=True)
class ShapingStage:
    before: Table
    after: Table
    error: str = ""  # The step is then passed over: a correction may have taken its column away.


def add_step(desk: Desk, function: Callable[..., Table], **options: Any) -> None:
    step = (function.__name__, {name: value for name, value in options.items() if value is not None})
    if step not in desk.choices.steps[-1:] and len(desk.choices.steps) < MOST_STEPS:
        desk.choices.steps.append(step)


def stages(desk: Desk, table: Table) -> list[ShapingStage]:
    """A step is taken again only if it, or one before it, has changed."""
    found: list[ShapingStage] = []
    for number, step in enumerate(desk.choices.steps):
        found.append(desk.of_table(_take, found[-1].after if found else table, step, part=number))
    for number in range(len(found), MOST_STEPS):
        desk.of_table.pop((_take, number), None)
    return found


def _take(table: Table, step: Instruction) -> ShapingStage:
    rows, columns = table.frame.shape
    with turn(costs.to_map(rows, columns, 0)), st.spinner(_("Shaping the table…")):
        try:
            shaped = FUNCTIONS[step[0]](table, **step[1])
            current_limits().check_shape(*shaped.frame.shape)
        except InputError as error:
            return ShapingStage(table, table, str(error))
    return ShapingStage(table, shaped)


def draw_steps(desk: Desk, table: Table) -> Table:
    """Gives the table as the last step leaves it."""
    with st.container(gap="xsmall"):
        with st.container():  # A notice of waiting must not move the lines below.
            taken = stages(desk, table)
        for number, stage in enumerate(taken):
            with _line(":red[:material/error:]" if stage.error else ":blue[:material/check_circle:]"):
                st.text(_words(stage), width="stretch")
                key, step = f"undo_{desk.key}_{len(taken)}_{number}", desk.choices.steps[number]
                st.button(_("Undo"), key, icon=":material/undo:", type="tertiary", on_click=_undo, args=(desk, step))
        table = taken[-1].after if taken else table
        if (repeats := repeats_in(desk, table)) and not repeats.period:
            _offer_one_row_each(desk, repeats)
    return table


def repeats_in(desk: Desk, table: Table) -> Repeats | None:
    is_rolled_up = any(step.function is one_row_per for step in table.steps)
    return None if is_rolled_up else desk.of_table(find_repeats, table)


def _words(stage: ShapingStage) -> str:
    return _("This step is passed over.") + " " + stage.error if stage.error else str(stage.after.steps[-1].words)


def _line(icon: str) -> DeltaGenerator:
    line = st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="center")
    line.markdown(icon, width="content")
    return line


def _undo(desk: Desk, step: Instruction) -> None:
    desk.choices.steps = [other for other in desk.choices.steps if other is not step]


def _offer_one_row_each(desk: Desk, repeats: Repeats) -> None:
    with st.container(horizontal=True, vertical_alignment="center", border=True, gap="small"):
        st.text(repeats.sentence + " " + _("For now each row is clustered by itself."), width="content")
        st.button(
            _("Make one row for each"),
            f"roll_up_{desk.key}",
            type="primary",
            on_click=add_step,
            args=(desk, one_row_per),
            kwargs={"column": repeats.column},
        )
        if desk is not workspace().new_rows:
            st.button(_("Other ways"), type="tertiary", on_click=link.write, kwargs={"tab": "shape"})
