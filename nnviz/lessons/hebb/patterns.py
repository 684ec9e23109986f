"""Pixel patterns for Hebb's rule. A pattern is its pixels as text, row by row: 1 for ink."""

import random

from nnviz.learn.exact import Vector, exact_vector

SIDE = 5
CROSS = "10001 01010 00100 01010 10001".replace(" ", "")
RING = "01110 10001 10001 10001 01110".replace(" ", "")


def parse_pattern(text: str) -> str:
    if text.strip("01") or len(text) != SIDE**2:
        raise ValueError(text)
    return text


def bipolar(pattern: str) -> Vector:
    return exact_vector(1 if pixel == "1" else -1 for pixel in pattern)


def damaged(pattern: str, flips: int, rng: random.Random) -> str:
    flipped = rng.sample(range(len(pattern)), flips)
    return "".join(str(int(pixel) ^ (index in flipped)) for index, pixel in enumerate(pattern))
