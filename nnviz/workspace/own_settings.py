"""The link holds the settings of the table in view. They leave with that table, and come back with it."""

from nnviz.web import link
from nnviz.workspace.state import Desk, workspace


def turn_to(desk: Desk | None) -> None:
    """Settings that a link brought along, and that were no other table's, are meant for this one."""
    state, key = workspace(), desk.key if desk else None
    if state.linked_desk == key:
        return
    drop(state.linked)
    state.linked_desk, state.linked = key, {}
    link.replaced().clear()
    if desk:
        link.settings().update(desk.choices.link | link.settings())


def drop(settings: dict[str, str]) -> None:
    if settings.items() <= link.settings().items():
        for key in settings:
            del link.settings()[key]


def keep(desk: Desk, count_key: str) -> None:
    own = {count_key, *link.current().folded}
    desk.choices.link = workspace().linked = {key: text for key, text in link.settings().items() if key in own}
