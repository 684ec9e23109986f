"""What each column is for. The first rule that holds gives its role, and the reason if that keeps it from training."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nnviz.i18n import Message
from nnviz.tables import vocabulary as says
from nnviz.tables.columns import FEW, Column, is_whole
from nnviz.tables.notes import quoted
from nnviz.tables.table import Role

_MOST_CATEGORIES, _MOST_ANSWERS, _SAMPLE = 100, 7, 5000
_SERIAL_1950 = 18_264  # spreadsheets count days from 1900; 20240131 and Unix times are larger still
_SERIAL_2000, _SERIAL_2035 = 36_526, 49_310

CODE, PERIOD, CLASS = Message("an ID or code"), Message("a date or period"), Message("a known class")
CATEGORY, TEXT = Message("a category"), Message("names or free text")


@dataclass(frozen=True)
class Verdict:
    role: Role
    reason: Message | None = None


FEATURE = Verdict(Role.FEATURE)
_RESULT = Verdict(Role.IGNORED, Message("the result of an earlier run"))
Verdicts = dict[str, Verdict]


def assign_roles(columns: list[Column]) -> Verdicts:
    verdicts = {column.name: _by_itself(column) for column in columns}
    verdicts |= dict.fromkeys(_earlier_results(columns), _RESULT)
    columns = [column for column in columns if verdicts[column.name] is not _RESULT]
    for rule in _TABLE_RULES:
        verdicts |= rule(columns, verdicts)
    return verdicts


# Rules that look at one column.


def _is_constant(column: Column) -> bool:
    if column.numeric:
        return column.extent[0] == column.extent[1]
    return column.values.head(100).nunique() < 2 and column.values.nunique() < 2


def _is_empty(column: Column) -> bool:
    return bool(np.isnan(column.extent[0])) if column.numeric else not column.values.count()


def _is_named_class(column: Column) -> bool:
    """Neither "class size" nor a survey's long question about a class is one."""
    words = column.words
    if not (says.CLASS.search(words) and _repeats(column.values)):
        return False
    return not column.numeric or (is_whole(column.data) and len(words.split()) <= 3 and not says.AMOUNT.search(words))


def _is_named_code(column: Column) -> bool:
    words = column.words
    is_named = (says.CODE.search(words) and len(words.split()) <= 4) or says.GROUP.search(words)
    return bool(is_named) and (words.startswith("kode") or (column.numeric and is_whole(column.data)))


def _is_identifier(column: Column) -> bool:
    """It is named as a counter or a person, and tells rows apart. Under "siswa" it must also be as long as an ID."""
    if not (column.named and column.integers):
        return False
    if says.INDIVIDUAL.search(column.words):
        return _is_long(column) or _identifies(column.values)
    if says.COUNTER.search(column.words):
        return _identifies(column.values)
    return bool(says.MAYBE_INDIVIDUAL.search(column.words)) and (_is_long(column) or _counts_up(column.values))


def _is_period(column: Column) -> bool:
    if not column.numeric:
        return False
    words = column.words
    return bool(
        (says.PERIOD.search(words) and is_whole(column.data) and (_repeats(column.values) or words != "period"))
        or (column.extent[0] >= _SERIAL_1950 and says.DATE.search(words))
        or (says.YEAR.search(words) and _holds_years(column))
        or (_holds_months(column) and not _is_named_quantity(column))
    )


# A role of None stands for a category if the values repeat, and otherwise for the rows' names.
_COLUMN_RULES: tuple[tuple[Callable[[Column], bool], Role | None, Message], ...] = (
    (lambda column: column.damaged, Role.IGNORED, Message("too many cells that aren't numbers")),
    (_is_empty, Role.IGNORED, Message("empty")),
    (_is_constant, Role.IGNORED, Message("the same in every row")),
    (lambda column: column.dates, Role.NAME, PERIOD),
    (_is_named_class, Role.LABEL, CLASS),
    (_is_period, None, PERIOD),
    (_is_named_code, None, CODE),
    (_is_identifier, None, CODE),
)


def _by_itself(column: Column) -> Verdict:
    for holds, role, reason in _COLUMN_RULES:
        if holds(column):
            return Verdict(role or _naming(column), reason)
    if column.numeric:
        return FEATURE
    return Verdict(Role.CATEGORY, CATEGORY) if column.scale or _repeats(column.values) else Verdict(Role.NAME, TEXT)


# Rules that look at the whole table. Each returns the verdicts that it changes.


def _earlier_results(columns: list[Column]) -> Iterator[str]:
    """The columns cluster, unit and distance that our own export adds. They would bring back the old clusters."""
    names = [re.sub(r" \(\d+\)$", "", column.name) for column in columns]
    for index in range(1, len(names) - 1):
        if names[index : index + 2] == ["unit", "distance"] and columns[index].integers:
            own = [at for at in range(max(0, index - 2), index) if re.fullmatch(r"cluster([ _]name)?", names[at])]
            yield from (columns[at].name for at in ([*own, index, index + 1] if own else []))


def _coordinates(columns: list[Column], verdicts: Verdicts) -> Verdicts:
    """Beside other measurements, a place's position would cut the table into regions."""
    features = _measurements(columns, verdicts)
    short = [column for column in features if len(column.words.split()) <= 3]
    north = [column for column in short if says.LATITUDE.search(column.words)]
    east = [column for column in short if says.LONGITUDE.search(column.words)] if north else []
    if not east or len(north) + len(east) >= len(features):
        return {}
    return {column.name: Verdict(Role.IGNORED, Message("a coordinate")) for column in north + east}


def _unnamed_years(columns: list[Column], verdicts: Verdicts) -> Verdicts:
    features = _measurements(columns, verdicts)
    years = [
        column
        for column in features
        if column.integers and _holds_years(column) and 1900 <= column.values.median() <= 2050
        if not _is_named_quantity(column)
    ]
    # With one or two columns there is nothing to spare, so only a name can rule one out.
    is_spare = len(columns) > 2 and len(years) < len(features)
    return {column.name: Verdict(_naming(column), PERIOD) for column in years if is_spare}


def _row_numbers(columns: list[Column], verdicts: Verdicts) -> Verdicts:
    """A first column that counts up or, where it has no name, holds IDs. Distinct amounts are measurements."""
    features = _measurements(columns, verdicts)
    if len(columns) <= 2 or len(features) < 2 or features[0] is not columns[0] or not columns[0].integers:
        return {}
    first = columns[0]
    if any(column.named for column in columns):
        may_be_ids = not first.named
    else:
        is_apart = all(column.extent[1] < 1e4 for column in features[1:])
        may_be_ids = is_apart and first.values.median() >= 5e5 and not _is_rounded(first)
    is_id = _counts_up(first.values) or (may_be_ids and _identifies(first.values))
    return {first.name: Verdict(Role.NAME, CODE)} if is_id else {}


def _unnamed_class(columns: list[Column], verdicts: Verdicts) -> Verdicts:
    """A last column of 0 and 1 after measurements or, with no header, a few values at either end."""
    if len(columns) <= 2 or any(verdict.role is Role.LABEL for verdict in verdicts.values()):
        return {}
    features, header = _measurements(columns, verdicts), any(column.named for column in columns)
    for column in columns[-1:] if header else [columns[-1], columns[0]]:
        is_class = not header and verdicts[column.name].reason == CATEGORY and not column.scale
        if verdicts[column.name] is FEATURE and len(features) > 2 and column.integers and _repeats(column.values):
            classes = column.values.nunique()
            # Among ratings and yes-or-no answers, one more such column is no class.
            usual = np.median([other.values.head(_SAMPLE).nunique() for other in features[:100] if other is not column])
            is_class = classes == 2 and usual > FEW if header else classes <= FEW and usual > 2 * classes
        if is_class:
            return {column.name: Verdict(Role.LABEL, CLASS)}
    return {}


def _survey(columns: list[Column], verdicts: Verdicts) -> Verdicts:
    """Where answers outnumber measurements, the answers are what the table is about."""
    numbers = _measurements(columns, verdicts)
    categories = [column for column in columns if verdicts[column.name].reason == CATEGORY]
    answers = [column for column in categories if column.scale]
    if len(answers) < 3 and len(answers) <= len(numbers):  # a lone low, medium, high grades the measurements
        answers = []
    choices = [column for column in categories if column.values.head(_SAMPLE).nunique() <= _MOST_ANSWERS]
    choices = [column for column in choices if not (answers and column.scale)]
    is_only_age = len(numbers) == 1 and bool(says.AGE.search(numbers[0].words))
    is_lone = len(numbers) == 1 and (is_only_age or (len(answers) >= 3 and numbers[0].values.nunique() > FEW))
    if len(choices) >= max(3 if is_only_age else 4, 2 * (len(numbers) + len(answers))):
        answers += choices
    changes = {column.name: FEATURE for column in answers}
    if is_lone and len(answers) >= 3:
        changes[numbers[0].name] = Verdict(Role.CATEGORY, Message("the one number among a survey's answers"))
    return changes


def _only_categories(columns: list[Column], verdicts: Verdicts) -> Verdicts:
    """With no measurements and hardly a scale, every category counts, however many values it has."""
    scales = sum(bool(column.scale) for column in columns)
    if scales >= 3 or _measurements(columns, verdicts):
        return {}
    return {column.name: FEATURE for column in columns if verdicts[column.name].reason == CATEGORY}


_TABLE_RULES = (_coordinates, _unnamed_years, _row_numbers, _unnamed_class, _only_categories, _survey)


def possible_dates(features: Iterable[Column]) -> Iterator[Message]:
    """Salaries can look the same, so these stay features."""
    for column in features:
        low, high = column.extent
        if low >= _SERIAL_2000 and high <= _SERIAL_2035 and not _is_rounded(column):
            yield Message(
                "Numbers in {names} may be dates, as spreadsheets store them: {number} is {date}. If so, change the "
                "column's role.",
                names=quoted(column.name),
                number=int(low),
                date=str(np.datetime64("1899-12-30") + np.timedelta64(int(low), "D")),
            )


def _measurements(columns: list[Column], verdicts: Verdicts) -> list[Column]:
    return [column for column in columns if column.numeric and verdicts[column.name] is FEATURE]


def _naming(column: Column) -> Role:
    return Role.CATEGORY if _repeats(column.values) else Role.NAME


def _repeats(values: pd.Series) -> bool:
    """It has few enough different values to be a category."""
    if values.head(_SAMPLE).nunique() > _MOST_CATEGORIES:
        return False
    distinct, count = values.nunique(), values.count()
    return distinct <= _MOST_CATEGORIES and (distinct <= count / 2 or distinct <= min(5, count - 2))


def _identifies(values: pd.Series) -> bool:
    return values.nunique() >= 0.9 * values.count() or _counts_up(values)


def _counts_up(values: pd.Series) -> bool:
    steps = np.diff(values.head(_SAMPLE).dropna())
    return len(steps) >= 2 and (steps == 1).mean() >= 0.8 and (len(steps) >= 10 or values.min() in (0, 1))


def _is_long(column: Column) -> bool:
    """All its numbers have the same six digits or more, as IDs do."""
    digits = {len(str(int(end))) for end in column.extent}
    return len(digits) == 1 and min(digits) >= 6 and not _is_rounded(column)


def _is_rounded(column: Column) -> bool:
    return bool((column.values.head(_SAMPLE).dropna() % 10 == 0).mean() > 0.8)


def _holds_years(column: Column) -> bool:
    if column.extent[1] < 1800:
        return False
    years = column.values.dropna().head(_SAMPLE)
    return bool((years.between(1800, 2100) & (years % 1 == 0)).mean() >= 0.9)


def _holds_months(column: Column) -> bool:
    """As 202212, or with their days as 20221231."""
    day = 100 if column.extent[0] > 1e7 else 1
    if not (190_001 <= column.extent[0] // day <= column.extent[1] // day <= 209_912 and is_whole(column.data)):
        return False
    return bool((column.values.dropna() // day % 100).between(1, 12).all())


def _is_named_quantity(column: Column) -> bool:
    return bool(says.QUANTITY.search(column.words) or says.WHOLE_AMOUNT.search(column.words))
