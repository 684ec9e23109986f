"""The saved map: a JSON file, which docs/clustering.md describes."""

import hashlib
import json
import math
import os
from dataclasses import asdict
from typing import Any

import numpy as np

from nnviz.clusters.features import Feature
from nnviz.clusters.naming import checked_names
from nnviz.clusters.saved_map import SavedMap
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.checks import as_weights
from nnviz.som.lattice import Lattice
from nnviz.tables.limits import LOCAL, Limits
from nnviz.tables.read import load_bytes

FORMAT, VERSION = "nnviz-map", 2


def map_to_bytes(cluster_map: SavedMap) -> bytes:
    content = {
        "lattice": asdict(cluster_map.lattice),
        "features": [asdict(feature) for feature in cluster_map.features],
        "clusters": cluster_map.unit_labels.tolist(),
        "names": cluster_map.names,
        "weights": cluster_map.weights.tolist(),
    }
    return json.dumps({"format": FORMAT, "version": VERSION, "sha256": _checksum(content), "map": content}).encode()


def load_clusters(source: str | os.PathLike[str] | bytes, limits: Limits = LOCAL) -> SavedMap:
    """Open a map that `save` wrote, from its path or its bytes."""
    data = load_bytes(source, limits)
    damaged = InputError(_("The saved map is damaged: it was cut short or changed after it was saved."))
    foreign = InputError(_("This is not a map that nnviz saved."))
    # Parsing takes memory for every item, however short. No map within the limits has this many.
    if sum(map(data.count, (b",", b"[", b"{"))) > 2 * limits.map_weights:
        message = _("This file is too large for a saved map, which can have {limit:,} weights.")
        raise InputError(message.format(limit=limits.map_weights))
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError):
        raise (damaged if FORMAT.encode() in data[:100] else foreign) from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise foreign
    if isinstance(saved.get("version"), int) and saved["version"] > VERSION:
        message = _("A newer nnviz saved this map (format {version}; this one reads {known}). Upgrade to open it.")
        raise InputError(message.format(version=saved["version"], known=VERSION))
    try:
        if saved["version"] in range(1, VERSION + 1) and saved["sha256"] == _checksum(saved["map"]):
            return _checked_map(saved["map"])
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    raise damaged


def _checksum(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _checked_map(content: dict[str, Any]) -> SavedMap:
    lattice = Lattice(**content["lattice"])
    features = tuple(Feature(**fields) for fields in content["features"])
    labels = np.array(content["clusters"], dtype=int)
    if (
        not all(map(_is_sound, features))
        or labels.shape != (lattice.units,)
        or not 1 <= labels.min() <= labels.max() <= lattice.units
    ):
        raise ValueError
    weights = as_weights(content["weights"], units=lattice.units, features=len(features))
    return SavedMap(features, lattice, weights, labels, checked_names(content.get("names", ()), int(labels.max())))


def _is_sound(feature: Feature) -> bool:
    low, high = feature.fences or (0, 1)
    small, usual, large = feature.sizes or (1, 1, 1)
    positive = (
        0 < small <= usual <= large
        and feature.spread > 0
        and (feature.knee is None or feature.knee > 0)
        and high - low > 0
    )
    return positive and isinstance(feature.column, str) and math.isfinite(feature.centre + (feature.undetected or 0))
