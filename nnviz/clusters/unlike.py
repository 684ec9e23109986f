"""Warnings about new rows that are unlike the rows that a map learned from. Each names its column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from nnviz.clusters.categories import plain_spelling, plainly_spelt
from nnviz.clusters.features import MAX_CATEGORIES, OUTLYING, Feature
from nnviz.i18n import Message
from nnviz.wording import Amount

MOST_WARNINGS = 10
BEYOND_USUAL = 2  # times above or below the sizes that the column had


def warnings_about(frame: pd.DataFrame, features: Sequence[Feature], weights: np.ndarray) -> tuple[Message, ...]:
    inputs_of: dict[str, list[int]] = {}
    for index, feature in enumerate(features):
        inputs_of.setdefault(feature.column, []).append(index)
    map_width = max(float(np.linalg.norm(np.ptp(weights, axis=0))), OUTLYING)  # A few neurons span little.
    found = []
    for name, inputs in inputs_of.items():
        values, feature = frame[name].dropna(), features[inputs[0]]
        warning: Message | None
        if values.empty:
            warning = Message("“{column}” is blank in every row, so the rows were placed without it.", column=name)
        elif feature.category is not None:
            warning = _on_unseen(values, [features[index].category for index in inputs])
        else:
            warning = _on_size(values, feature) or _on_far_rows(values, feature, weights[:, inputs[0]], map_width)
        found += [warning] if warning else []
    if len(found) > MOST_WARNINGS:
        more = Amount(len(found) - MOST_WARNINGS)
        found[MOST_WARNINGS:] = [Message("Further columns that are unlike the map's: {count}.", count=more)]
    return tuple(found)


def _on_unseen(values: pd.Series, categories: list[str | None]) -> Message | None:
    unseen = values[~plainly_spelt(values).isin(list(map(plain_spelling, categories))).to_numpy()]
    # Where the map kept only the commonest values, some rows always had others.
    if len(unseen) <= (len(values) / 2 if len(categories) == MAX_CATEGORIES else 0):
        return None
    return Message(
        "“{column}” holds values that the map never saw, such as “{value}” (rows: {count}). Check their spelling.",
        column=values.name,
        value=unseen.iloc[0],
        count=Amount(len(unseen)),
    )


def _on_size(values: pd.Series, feature: Feature) -> Message | None:
    if feature.sizes is None or not values.any():
        return None
    (small, usual, large), size = feature.sizes, float(values[values != 0].abs().median())
    facts = {"column": feature.column, "size": Amount(size), "usual": Amount(usual)}
    if size > large * BEYOND_USUAL:
        return Message(
            "“{column}” is about {factor} times as large as in training ({size} against {usual}). Check its unit.",
            factor=Amount(size / usual, 2),
            **facts,
        )
    if size < small / BEYOND_USUAL:
        return Message(
            "“{column}” is about {factor} times smaller than in training ({size} against {usual}). Check its unit.",
            factor=Amount(usual / size, 2),
            **facts,
        )
    return None


def _on_far_rows(values: pd.Series, feature: Feature, learned: np.ndarray, map_width: float) -> Message | None:
    scaled = replace(feature, fences=None).scaled(values)
    excess = np.abs(scaled - scaled.clip(learned.min(), learned.max()))
    if not (far := int(np.sum(excess > map_width))):
        return None
    return Message(
        "“{column}” has values far outside the map, such as {value} (rows: {count}). Their clusters say little.",
        column=feature.column,
        value=Amount(values.iloc[excess.argmax()]),
        count=Amount(far),
    )
