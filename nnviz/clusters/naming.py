"""The names and the order that a user gives to clusters."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from nnviz.errors import InputError
from nnviz.i18n import _

LONGEST_NAME = 60


def checked_names(names: Sequence[str], count: int) -> tuple[str, ...]:
    """A name for each cluster, or none at all. A cluster whose name is left blank goes by its number."""
    given = [" ".join(str(name).split()) for name in (names.split(",") if isinstance(names, str) else names)]
    if not any(given):
        return ()
    if len(given) != count:
        message = _("There are {count} clusters, but {names} names. Give one name for each.")
        raise InputError(message.format(count=count, names=len(given)))
    given = [name or str(number) for number, name in enumerate(given, 1)]
    for name in given:
        if given.count(name) > 1:
            raise InputError(_("Two clusters are both called “{name}”.").format(name=name))
        if len(name) > LONGEST_NAME:
            raise InputError(_("A cluster's name can have at most {limit} characters.").format(limit=LONGEST_NAME))
    return tuple(given)


def numbers_by_mean(frame: pd.DataFrame, column: str, labels: np.ndarray) -> np.ndarray:
    """Each cluster's new number, from 1 for the lowest mean in this column. `labels` count from 1."""
    if column not in frame or not pd.api.types.is_numeric_dtype(frame[column]):
        raise InputError(_("There is no column of numbers called “{column}” to order by.").format(column=column))
    means = frame[column].groupby(labels).mean().to_numpy(float, na_value=np.nan)
    return means.argsort(kind="stable").argsort() + 1
