import ast
import re
import shutil
from string import Formatter

import pytest
from babel.messages import Catalog

from nnviz.charts.style import figure
from nnviz.i18n import LOCALE_FOLDER, Message, _, language, ngettext
from nnviz.locale.update import CHECKOUT, read_catalogue, source_messages, update
from nnviz.wording import Amount

FIX = "Run `python -m nnviz.locale.update`, then edit the .po file as docs/translating.md describes."
SCRIPTS = [CHECKOUT / "app.py", *CHECKOUT.glob("pages/*.py"), *CHECKOUT.glob("nnviz/**/*.py")]
MARKUP = [path for path in CHECKOUT.glob("nnviz/**/*") if path.suffix in (".html", ".svg")]
GETTEXT_CALLS = {"_", "N_", "ngettext", "Message"}
TEXT_ARGUMENTS = {"label", "help", "placeholder", "alt", "title", "caption"}
FORMAT_NAMES = {"CSV", "Excel", "Markdown", "LaTeX"}


@pytest.fixture(scope="module")
def source():
    return source_messages()


@pytest.fixture(params=sorted(LOCALE_FOLDER.glob("*.po")), ids=lambda path: path.stem)
def po_file(request):
    return request.param


@pytest.fixture
def indonesian():
    token = language.set("id")
    yield
    language.reset(token)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    """A translation leaves out the English comma between thousands, as in {rows:,}."""
    return {
        (name, spec.replace(",", ""), how) for _text, name, spec, how in Formatter().parse(text) if name is not None
    }


def faults(catalogue, source):
    wanted, present = ({message.id: message for message in each if message.id} for each in (source, catalogue))
    found = [f"stale: {text!r}" for text in present if text not in wanted]
    for text in wanted:
        if text not in present or not all(forms(present[text].string)):
            found.append(f"untranslated: {text!r}")
        elif present[text].fuzzy:
            found.append(f"fuzzy: {text!r}")
        elif any(placeholders(form) != placeholders(forms(text)[-1]) for form in forms(present[text].string)):
            found.append(f"other placeholders: {text!r}")
    return found


def test_every_message_has_a_current_translation(po_file, source):
    if found := faults(read_catalogue(po_file), source):
        pytest.fail("\n".join([f"{po_file.name}:", *found, FIX]), pytrace=False)


def test_each_kind_of_fault_is_found():
    source, catalogue = Catalog(), Catalog("id")
    for text in ("Good {n:,}", "New", "Empty", "Reworded", "Row {row}"):
        source.add(text)
    for text, translation in {"Good {n:,}": "Baik {n}", "Old": "Lama", "Empty": "", "Row {row}": "{baris}"}.items():
        catalogue.add(text, translation)
    catalogue.add("Reworded", "Diubah", flags=["fuzzy"])
    assert faults(catalogue, source) == [
        "stale: 'Old'",
        "untranslated: 'New'",
        "untranslated: 'Empty'",
        "fuzzy: 'Reworded'",
        "other placeholders: 'Row {row}'",
    ]


def test_the_file_is_as_the_update_leaves_it(po_file, source, tmp_path):
    copy = tmp_path / po_file.name
    shutil.copy(po_file, copy)
    update(copy, source)
    if copy.read_text("utf-8") != po_file.read_text("utf-8"):
        pytest.fail(f"{po_file.name} is out of date or out of order. {FIX}", pytrace=False)


def test_a_new_language_starts_with_every_message_and_its_own_plurals(source, tmp_path):
    update(tmp_path / "pl.po", source)
    polish = read_catalogue(tmp_path / "pl.po")
    assert polish["{count} row"].string == ("", "", "")
    assert len(faults(polish, source)) == len(source)


def test_stored_sentences_plurals_and_charts_follow_the_reader(indonesian):
    stored = Message("{value} against {reference} overall", value=Amount(1234.5, 5), reference=Amount(-0.25))
    assert str(stored) == "1.234,5 dibanding −0,25 secara umum"
    assert {ngettext("{count} row", "{count} rows", count) for count in (1, 2)} == {"{count} baris"}
    assert _("Weight change") == "Perubahan bobot"
    assert figure([]).layout.separators == ",."


def calls(node):
    for call in ast.walk(node):
        if isinstance(call, ast.Call):
            yield getattr(call.func, "id", getattr(call.func, "attr", "")), call


def literal_parts(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return [part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str)]


def bypasses(code):
    """The lines with text that can't be translated."""
    for name, call in calls(tree := ast.parse(code)):
        shown = [keyword.value for keyword in call.keywords if keyword.arg in TEXT_ARGUMENTS]
        if name == "InputError" or re.match(r"(st|controls)\.|download$|show_error$", ast.unparse(call.func)):
            shown += call.args
        texts = {text for argument in shown for text in literal_parts(argument)} - FORMAT_NAMES
        if any(re.search(r"^\W*[A-Z][a-z]|[a-z]{2} [a-z]{2}", text) and "<" not in text for text in texts):
            yield call.lineno
    # Under Python 3.11, Babel doesn't look inside f-strings.
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            yield from (c.lineno for name, c in calls(node) if name in GETTEXT_CALLS and literal_parts(c.args[0]))


@pytest.mark.parametrize(
    "code", ['st.button("Play")', 'InputError(f"{n} is too large")', 'box(help="Why")', "f\"**{_('Report')}**\""]
)
def test_each_kind_of_bypass_is_found(code):
    assert list(bypasses(code)) == [1]


def test_no_text_in_the_code_bypasses_the_catalogue():
    scripts = [path for path in SCRIPTS if path.name != "cli.py"]  # Command-line help stays in English.
    found = [f"{path}:{line}" for path in scripts for line in bypasses(path.read_text("utf-8"))]
    assert not found, 'Write these texts as _("…"), outside any f-string.'


@pytest.mark.parametrize("path", MARKUP, ids=lambda path: path.name)
def test_no_text_in_the_markup_bypasses_the_catalogue(path, source):
    markup = path.read_text("utf-8")
    if re.search(r"\b(_|ngettext)\(", markup):
        scanned = {CHECKOUT / file for message in source for file, _line in message.locations}
        assert path in scanned and path.parent.name == "templates", "List it under [tool.babel] in pyproject.toml."
    fixed = re.sub(r"(?s){{.*?}}|{%.*?%}|{#.*?#}|<style.*?</style>|<script.*?</script>", "", markup)
    spoken = re.findall(r'(?:aria-label|title|alt|placeholder)="(.*?)"', fixed)
    assert re.findall("[A-Za-z]{2,}", " ".join([re.sub(r"(?s)<.*?>", " ", fixed), *spoken])) == []
