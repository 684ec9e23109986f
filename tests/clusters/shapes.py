"""Generated tables with known groups of many shapes, and tables of noise."""

import numpy as np
from sklearn import datasets


def labelled(*parts):
    return np.vstack(parts), np.repeat(range(len(parts)), [len(part) for part in parts])


def clouds(rng, centres, sizes, spreads=1):
    sizes, spreads = np.broadcast_to(sizes, len(centres)), np.broadcast_to(spreads, len(centres))
    return labelled(*(rng.normal(c, s, (n, len(c))) for c, n, s in zip(centres, sizes, spreads, strict=True)))


def curve(rng, count, noise, point_at):
    points = np.column_stack(point_at(rng.random(count)))
    return rng.normal(points, noise)


def ring(rng, count, radius, noise, x=0):
    return curve(rng, count, noise, lambda t: (x + radius * np.cos(2 * np.pi * t), radius * np.sin(2 * np.pi * t)))


def shell(rng, count, radius):
    directions = rng.normal(size=(count, 3))
    return rng.normal(radius * directions / np.linalg.norm(directions, axis=1, keepdims=True), 0.05)


def wave(rng, height):
    return curve(rng, 300, 0.08, lambda t: (10 * t, height + np.sin(10 * t)))


def arm(rng, turn):
    return curve(rng, 400, 0.02, lambda t: ((0.3 + t) * np.cos(7 * t + turn), (0.3 + t) * np.sin(7 * t + turn)))


def helix(rng, turn):
    return curve(rng, 500, 0.05, lambda t: (np.cos(9 * t + turn), np.sin(9 * t + turn), 3 * t))


def changed(change, rows, truth):
    return change(rows), truth


SHAPES = {
    "moons": lambda rng: datasets.make_moons(600, noise=0.08, random_state=rng.integers(99)),
    "circles": lambda rng: datasets.make_circles(800, noise=0.06, factor=0.5, random_state=rng.integers(99)),
    "waves": lambda rng: labelled(wave(rng, 0), wave(rng, 1.5), wave(rng, 3)),
    "spiral arms": lambda rng: labelled(arm(rng, 0), arm(rng, np.pi)),
    "double helix": lambda rng: labelled(helix(rng, 0), helix(rng, np.pi)),
    "shells": lambda rng: labelled(shell(rng, 400, 1), shell(rng, 900, 2)),
    "face": lambda rng: labelled(ring(rng, 500, 4, 0.1), *rng.normal([[[-1.5, 1]], [[1.5, 1]]], 0.3, (2, 100, 2))),
    "parabolas": lambda rng: labelled(
        curve(rng, 400, 0.1, lambda t: (4 * t - 2, (4 * t - 2) ** 2 / 2)),
        curve(rng, 400, 0.1, lambda t: (4 * t - 2, (4 * t - 2) ** 2 / 2 + 1.5)),
    ),
    "grid of 25": lambda rng: clouds(rng, 5 * np.argwhere(np.ones((5, 5))), 80),
    "touching cube corners": lambda rng: clouds(rng, 4.2 * np.argwhere(np.ones((2, 2, 2))), 200),
    "dense beside sparse": lambda rng: clouds(rng, [(0, 0), (5, 0)], 150, (0.3, 1.5)),
    "large and small": lambda rng: clouds(rng, [(0, 0), (7, 0), (0, 7)], (2000, 100, 50)),
    "sheared": lambda rng: changed(
        lambda rows: rows @ [[0.6, -0.6], [-0.4, 0.8]], *clouds(rng, [(0, 0), (6, 1), (2, 7)], 300)
    ),
    "squares": lambda rng: labelled(*(rng.random((250, 2)) + 1.2 * corner for corner in np.argwhere(np.ones((2, 2))))),
    "50 columns": lambda rng: clouds(rng, rng.normal(size=(7, 50)), 60),
    "idle columns": lambda rng: clouds(rng, np.pad(6 * np.eye(3), ((0, 0), (0, 6))), 150),
    "heavy tails": lambda rng: labelled(*(rng.standard_t(4, (300, 4)) + 8 * axis for axis in np.eye(4))),
    "amounts": lambda rng: changed(np.exp, *clouds(rng, [(5, 5, 8), (8, 5, 5), (8, 8, 8)], (500, 300, 100), 0.6)),
    "survey": lambda rng: changed(lambda rows: rows.round().clip(1, 5), *clouds(rng, rng.uniform(1, 5, (4, 15)), 80)),
    "36 rows": lambda rng: clouds(rng, 7 * np.eye(3), 12),
}


NOISE = {
    "uniform": lambda rng, shape: rng.random(shape),
    "normal": lambda rng, shape: rng.normal(size=shape),
    "scale from 1 to 5": lambda rng, shape: rng.integers(1, 6, shape),
    "yes or no": lambda rng, shape: rng.integers(0, 2, shape),
    "amounts": lambda rng, shape: rng.lognormal(size=shape),
    "with blanks": lambda rng, shape: np.where(rng.random(shape) < 0.15, np.nan, rng.normal(size=shape)),
}
