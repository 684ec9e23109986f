"""Marks for a class: each student's score and first slip, and who answered a problem that wasn't theirs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.worked.attempt import Attempt
from nnviz.worked.exercises import AnyTask, Task
from nnviz.worked.hand_ins import HandIn
from nnviz.worked.marking import Mark, Mistake
from nnviz.worked.sheet import Question

MOST_NAMED = 3


@dataclass(frozen=True)
class Result:
    hand_in: HandIn
    task: Task | None = None  # None if the link can't be marked, for the reason in `remark`
    right: int = 0  # with the cells that follow rightly from a slip
    asked: int = 0
    first_slip: str = ""
    slips: frozenset[str] = frozenset()
    sheet: int | None = None
    remark: str = ""

    @property
    def score(self) -> int | None:
        """Out of 100, rounded down so that only a faultless table gets 100."""
        return 100 * self.right // self.asked if self.asked else None


def mark_class(
    hand_ins: Sequence[HandIn],
    page: str,
    read: Callable[[Mapping[str, str]], AnyTask],
    question: Callable[[AnyTask], Question | None],
    progress: Callable[[float], object] = lambda share: None,
) -> list[Result]:
    prepared: Callable[..., Any] = lru_cache(maxsize=4)(lambda task: (task.sheet(), question(task)))

    def result(hand_in: HandIn) -> Result:
        if hand_in.page != page:
            raise InputError(_("There is no link.") if hand_in.page is None else _("The link is for another page."))
        sheet, closing = prepared(task := read(hand_in.settings))
        attempt = Attempt.from_link(sheet, hand_in.settings)
        marking, verdict = attempt.mark(sheet, closing)
        slips, first_slip = {each.slip for each in marking.mistakes if each.slip}, ""
        if marking.mistakes:
            first_slip = _described(marking.mistakes[0])
        elif blank := marking.count(Mark.BLANK):
            first_slip = _("Cells left blank: {count}").format(count=blank)
        elif verdict and not verdict[0]:
            first_slip = verdict[1]
        right = marking.count(Mark.RIGHT) + marking.count(Mark.FOLLOWS) + bool(verdict and verdict[0])
        return Result(hand_in, task, right, len(sheet.formulas) + bool(closing), first_slip, frozenset(slips))

    results = []
    for done, hand_in in enumerate(hand_ins):
        progress(done / len(hand_ins))
        try:
            results.append(result(hand_in))
        except InputError as error:
            results.append(Result(hand_in, remark=str(error)))
    return results


def _described(mistake: Mistake) -> str:
    text = _("Row {row}: wrote {given} for {working}.")
    cell = text.format(row=mistake.place[0], given=mistake.given, working=mistake.working)
    return f"{cell} {mistake.slip}" if mistake.slip else cell


def against_worksheets(results: Sequence[Result], worksheets: Sequence[Task]) -> list[Result]:
    numbers = {task: number for number, task in enumerate(worksheets, 1)}
    solvers = defaultdict(list)
    for each in results:
        solvers[each.task].append(each.hand_in.who)

    def checked(each: Result, task: Task) -> Result:
        number, given, remark = numbers.get(task), each.hand_in.sheet_given, ""
        others = [who for who in solvers[task] if who != each.hand_in.who or who == "–"][each.hand_in.who == "–" :]
        if number is None:
            remark = _("This problem is on none of the worksheets.")
        elif given not in (None, number):
            remark = _("Answered sheet {number}, but was given sheet {given}.").format(number=number, given=given)
        elif others:
            names = ", ".join(others[:MOST_NAMED] + ["…"] * (len(others) > MOST_NAMED))
            remark = _("The same sheet was handed in by: {names}").format(names=names)
        return replace(each, sheet=number, remark=remark)

    return [checked(each, each.task) if each.task else each for each in results]


def against_the_rest(results: Sequence[Result]) -> list[Result]:
    """Where most of the class worked one problem, point out those who worked another."""
    tasks = Counter(each.task for each in results if each.task)
    usual = {None, *(task for task, count in tasks.items() if 2 * count > tasks.total())}
    remark = _("This is not the problem that most of the class answered.")
    return [each if len(usual) == 1 or each.task in usual else replace(each, remark=remark) for each in results]


def commonest_slips(results: Sequence[Result], count: int = 5) -> list[tuple[str, int]]:
    """Each with the number of students who made it."""
    return Counter(slip for each in results for slip in sorted(each.slips)).most_common(count)


def marks_table(results: Sequence[Result]) -> dict[str, list[Any]]:
    """The columns that came with the links, and then the marks. A column with nothing in it is left out."""
    headings = dict.fromkeys(heading for each in results for heading in each.hand_in.about)
    theirs = {heading: [each.hand_in.about.get(heading, "") for each in results] for heading in headings}
    ours: dict[str, list[Any]] = {
        _("Score"): [each.score for each in results],
        _("Cells right"): [each.right if each.task else None for each in results],
        _("Cells asked"): [each.asked or None for each in results],
        _("Sheet answered"): [each.sheet for each in results],
        _("First slip"): [each.first_slip for each in results],
        _("Remark"): [each.remark for each in results],
    }
    columns = theirs | {f"{name} (nnviz)" if name in theirs else name: cells for name, cells in ours.items()}
    return {name: cells for name, cells in columns.items() if any(cell not in (None, "") for cell in cells)}
