"""A memory problem, as an exam paper or a link sets it."""

import random
from dataclasses import dataclass
from typing import Self

from nnviz.i18n import _
from nnviz.learn.exact import lesson_rows, written
from nnviz.learn.memory import Memory, Pattern, Recall, checked_patterns, train_memory
from nnviz.lessons.memory.sheet import memory_sheet
from nnviz.wording import listed
from nnviz.worked.sheet import Sheet

MAX_PATTERNS, MAX_WIDTH = 6, 8

Patterns = tuple[Pattern, ...]


@dataclass(frozen=True)
class MemoryTask:
    patterns: Patterns
    targets: Patterns | None  # None for a Hopfield net
    cue: Pattern
    order: tuple[int, ...]  # of the neurons' turns, counted from 0
    tie: str = "keep"
    external: bool = False

    def train(self) -> tuple[Memory, Recall]:
        memory = train_memory(self.patterns, self.targets)
        return memory, memory.recall(self.cue, order=self.order, tie=self.tie, external=self.external)

    def sheet(self) -> Sheet:
        return memory_sheet(self.patterns, self.targets, self.cue, *self.train(), self.tie, self.external)

    def statement(self) -> str:
        if self.targets:
            task = _(
                "Add each pair's products sᵢ·tⱼ to the weights, which start at 0. Then find the net inputs u and "
                "outputs y for the cue."
            )
        else:
            task = _(
                "Add each pattern's products sᵢ·sⱼ to the weights, which start at 0. The diagonal stays 0. Then start "
                "from the cue, and update the neurons in the order {order}. Each later row is one pass, and E is the "
                "energy after it."
            ).format(order=listed(str(neuron + 1) for neuron in self.order))
        return f"{task} {self.conventions()}"

    def conventions(self) -> str:
        off = self.train()[0].off
        if self.tie == "keep" and not self.targets:
            rule = _("A neuron gives 1 if u > 0 and {off} if u < 0. At u = 0 it keeps its value.")
        else:
            rule = _("A neuron gives 1 if u > 0 and {off} if u < 0. At u = 0 it gives {tie}.")
        sentences = [rule.format(off=written(off), tie=written({"keep": 0, "on": 1, "off": off}[self.tie]))]
        if not self.targets:
            kept = _("The cue stays on as an external input.") if self.external else _("There is no external input.")
            sentences += [kept] + [_("Binary patterns are stored in their bipolar form, 2s − 1.")] * (off == 0)
        return " ".join(sentences)

    def link(self) -> dict[str, str]:
        problem = {"patterns": typed_patterns(self.patterns), "cue": typed_patterns([self.cue]), "tie": self.tie}
        if self.targets:
            return {"kind": "pairs", "targets": typed_patterns(self.targets)} | problem
        order = " ".join(str(neuron + 1) for neuron in self.order)
        return {"kind": "hopfield", "order": order, "external": str(int(self.external))} | problem

    def at_random(self, rng: random.Random) -> Self:
        """Two bipolar patterns, of which the first comes back from a cue with one flaw. It is of this task's kind."""

        def two(width: int) -> Patterns:
            return tuple(tuple(rng.choices([1, -1], k=width)) for _pattern in range(2))

        width = 4 if self.targets else 5
        while True:
            patterns, targets, flaw = two(width), two(2) if self.targets else None, rng.randrange(width)
            cue = tuple(-value if index == flaw else value for index, value in enumerate(patterns[0]))
            order = (0, 1) if targets else tuple(rng.sample(range(width), width))
            task, answers = type(self)(patterns, targets, cue, order), targets or patterns
            steps = task.train()[1].steps
            is_varied = answers[0] != answers[1] and patterns[0] != patterns[1] and cue not in patterns
            if is_varied and steps[-1].pattern == answers[0] and len(steps) <= 2 * width:
                return task


def parse_patterns(text: str, most: int = MAX_PATTERNS, width: int | None = None) -> Patterns:
    return tuple(map(tuple, checked_patterns("patterns", lesson_rows(text, most, MAX_WIDTH, width)).tolist()))


def typed_patterns(patterns: Patterns | list[Pattern]) -> str:
    return "\n".join(" ".join(map(str, pattern)) for pattern in patterns)


PRESETS = {
    "hopfield": MemoryTask(((1, 1, 1, 0),), None, cue=(0, 0, 1, 0), order=(0, 3, 2, 1), external=True),
    "two": MemoryTask(
        parse_patterns("1 1 1 -1 -1 -1; 1 -1 -1 1 -1 1"), None, cue=(1, 1, -1, -1, 0, -1), order=(0, 1, 2, 3, 4, 5)
    ),
    "pairs": MemoryTask(
        parse_patterns("1 0 0 0; 1 1 0 0; 0 0 0 1; 0 0 1 1"),
        parse_patterns("1 0; 1 0; 0 1; 0 1"),
        cue=(0, 1, 0, 0),
        order=(0, 1),
    ),
}
