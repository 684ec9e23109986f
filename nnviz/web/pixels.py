"""A square of pixels to draw on. A drawing is its pixels as text, row by row: 1 for ink."""

import math
import random

import streamlit as st

from nnviz.charts.html import render
from nnviz.web import link
from nnviz.web.form import form


def read_drawing(key: str, default: str) -> str:
    def parse(text: str) -> str:
        if text.strip("01") or len(text) != len(default):
            raise ValueError(text)
        return text

    return link.read(key, default, parse)


def drawing(key: str, title: str, default: str) -> str:
    pattern = read_drawing(key, default)
    st.markdown(f"**{title}**")
    html = render("web/pixels.html", title=title, pattern=pattern, side=math.isqrt(len(default)))
    form(html, f"pixels_{key}", lambda bits, _submitted: link.write(**{key: "".join(bits)}))
    return pattern


def damaged(pattern: str, flips: int, rng: random.Random) -> str:
    flipped = rng.sample(range(len(pattern)), flips)
    return "".join(str(int(pixel) ^ (index in flipped)) for index, pixel in enumerate(pattern))
