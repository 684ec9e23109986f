"""Exercises for a class. Any kind of task will do that has a sheet, a statement and a link."""

import random
from collections.abc import Callable
from typing import Protocol, Self, TypeVar

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.worked.sheet import Sheet

MAX_STUDENTS = 200


class Task(Protocol):
    """A frozen dataclass."""

    def sheet(self) -> Sheet: ...

    def statement(self) -> str: ...

    def link(self) -> dict[str, str]:
        """The whole problem, as the page's settings."""

    def at_random(self, rng: random.Random) -> Self:
        """An exercise of this kind. There must be far more of them than a class has students."""


AnyTask = TypeVar("AnyTask", bound=Task)


def different_tasks(at_random: Callable[[random.Random], AnyTask], count: int, seed: int) -> list[AnyTask]:
    """No two are alike, and asking for more leaves the first ones as they were."""
    if not 1 <= count <= MAX_STUDENTS:
        raise InputError(_("A class can have from 1 to {most} students.").format(most=MAX_STUDENTS))
    rng, tasks = random.Random(seed), dict[AnyTask, None]()
    while len(tasks) < count:
        tasks[at_random(rng)] = None
    return list(tasks)
