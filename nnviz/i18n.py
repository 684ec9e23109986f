"""Translation, with the language kept per thread so that visitors can't change each other's."""

import gettext
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Self, TypeVar

Result = TypeVar("Result")

LOCALE_FOLDER = Path(__file__).parent / "locale"

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def languages() -> tuple[str, ...]:
    return ("en", *sorted(path.stem for path in LOCALE_FOLDER.glob("*.po")))


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """Compile the .po file on first use, so that no compiled copy can go stale."""
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with (LOCALE_FOLDER / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def in_this_language(function: Callable[..., Result]) -> Callable[..., Result]:
    """For a callback or a download, which runs later, on a thread where no page has set the language."""
    code = language.get()

    def call(*arguments: object) -> Result:
        token = language.set(code)
        try:
            return function(*arguments)
        finally:
            language.reset(token)

    return call


def _(text: str) -> str:
    return _catalogue(language.get()).gettext(text)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language.get()).ngettext(singular, plural, count)


def N_(text: str) -> str:
    """Mark a constant for the catalogue; `_` translates it where it is shown."""
    return text


class Message(str):
    """A sentence kept in a result. It is the English text, and `str(message)` is in the reader's language."""

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, template.format(**values))
        message.template, message.values = template, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values

    def __str__(self) -> str:
        return _(self.template).format(**self.values)
