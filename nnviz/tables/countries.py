"""Groups of countries, such as "Euro area" and "High income", in a column of countries."""

import re
from functools import cache

from nnviz.tables.columns import Column

_GROUP = (
    r"(?i)\b(world|dunia|global|total|income|area|countries|economies|members|dividend|situations|not classified"
    r"|(small|arab|member|developing) states|ida|ibrd|oecd|opec|asean|brics|g-?(7|20)|eurozone|uni eropa|negara|europe"
    r"|eropa|asia|(?<!south )africa|afrika|oceania|oseania|americas|(latin|north|northern|south|central) america"
    r"|caribbean|middle east|amerika (latin|utara|selatan|tengah)|eu ?-?\d\d"
    r"|(european|african|customs|monetary) union)\b"
)
_GROUP_CODE = r"(^|,)(EU|EA)(\d\d(_\d{4})?)?$"  # Eurostat's, which ends its rows' keys with the place
_MOST_NAMES, _FEWEST_COUNTRIES = 1000, 3


def groups_among_countries(column: Column) -> dict[int, str]:
    if column.numeric or column.dates or column.values.head(2 * _MOST_NAMES).nunique() > _MOST_NAMES:
        return {}
    names = [name for name in column.values.dropna().unique()[:_MOST_NAMES] if isinstance(name, str)]
    suspects = {name for name in names if re.search(_GROUP, name) or re.search(_GROUP_CODE, name)}
    if not suspects:
        return {}
    groups = {name for name in suspects if re.search(_GROUP_CODE, name) or not _is_country(name)}
    others = [name for name in names if name not in groups]
    countries = sum(map(_is_country, others))
    # Where regions are as many as countries, they are the table's rows as much as the countries are.
    if countries < max(_FEWEST_COUNTRIES, len(others) / 2, len(groups)):
        return {}
    return dict(column.values[column.values.isin(groups)].items())


def _is_country(name: str) -> bool:
    """Also "Egypt, Arab Rep.", "South Africa (1)" and the key "M,MCBY,AT"."""
    known = _countries()
    return re.split(r"[,(*]", name)[0].strip().casefold() in known or name.rpartition(",")[2] in known


@cache
def _countries() -> frozenset[str]:
    """Names in English and Indonesian, and two-letter codes. Babel gives regions a number for a code."""
    from babel import Locale

    return frozenset(
        text
        for language in ("en", "id")
        for code, name in Locale(language).territories.items()
        if code.isalpha() and code not in ("EU", "EZ", "UN", "QO", "ZZ")
        for text in (code, name.casefold())
    )
