"""Files as people save them give the same table as a clean one, or a message with the cause."""

import csv
import datetime
import io
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import set_language
from helpers.datasets import limits, read_table, sources
from helpers.datasets.reader import Selection

CLEAN = "length,mass,kind\n1.5,20,yes\n0.125,30,no\n-2.25,4000,yes\n7,50,no\n"
X = [[1.5, 20], [0.125, 30], [-2.25, 4000], [7, 50]]
Y = ["yes", "no", "yes", "no"]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
ROWS = [["length", "mass", "kind"], *([*x, y] for x, y in zip(X, Y, strict=True))]


@pytest.fixture
def read(tmp_path):
    def read(content, target="kind", **options):
        path = tmp_path / "我的 table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, target=target, **options)

    return read


def says(*parts, kind=ValueError):
    return pytest.raises(kind, match=".*".join(map(re.escape, parts)))


def is_clean(table):
    found = table.X.tolist(), table.y.tolist(), table.feature_names, table.target_name
    return found == (X, Y, ("length", "mass"), "kind")


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def column(*cells, separator=";"):
    rows = [f'"{cell}"{separator}{"ab"[i % 2]}' for i, cell in enumerate(cells)]
    return "\n".join([f"x{separator}kind", *rows])


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": EUROPEAN,
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "quoted decimal commas": re.sub(r"[^;\n]+", r'"\g<0>"', EUROPEAN).replace(";", ","),
    "spaces between columns": CLEAN.replace(",", " "),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "lined-up columns": "".join(f"  {a:>7} {b:>6}  {c:5}\n" for a, b, c in ROWS),
    "spaces, and a tab before the label": "".join(f'{a}   {b}\t"{c}"\n' for a, b, c in ROWS),
    "spaces under a title": "My birds\n" + CLEAN.replace(",", " "),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "end-of-file mark": CLEAN + "\x1a",
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n  \n"),
    "title": "My birds\n\n" + CLEAN,
    "padded title": "My birds,,\n,,\n" + CLEAN,
    "title with commas": "Birds, weighed, measured, and named\n" + CLEAN,
    "title as wide as the table": "Birds, Palmer Station, Antarctica\n" + CLEAN,
    "title with commas over semicolons": "Birds, 2024\nBy Li, Wu\n" + EUROPEAN,
    "title with quotes": '"Birds" of 2024\n' + CLEAN,
    "facts above": "Target,kind\nYear,2024\nRows,4\n\n" + CLEAN,
    "Excel's hint": "sep=;\r\n" + EUROPEAN,
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators below the header": CLEAN.replace("s\n", "s,\n").replace("o\n", "o,\n"),
    "empty first column": "".join("," + line for line in CLEAN.splitlines(keepends=True)),
    "saved index": "".join(f"{i or ''},{line}\n" for i, line in enumerate(CLEAN.splitlines())),
    "spaces": CLEAN.replace(",", " ,  "),
    "spaces around quotes": re.sub(r"[^,\n]+", r' "\g<0>" ', CLEAN),
    "hard spaces": CLEAN.replace(",", "\xa0,\xa0"),
    "labels in any case": CLEAN.replace("4000,yes", "4000, YES").replace("50,no", "50,No "),
    "a full stop after a label": CLEAN.replace("4000,yes", "4000,yes."),
    "true minus": CLEAN.replace("-", "−").encode("utf-8-sig"),
    "full-width digits": CLEAN.replace("1.5", "１．５"),
    "exponents": CLEAN.replace("4000", "4E+03").replace("0.125", "+.125"),
    "header repeated": CLEAN.replace("-2", "length,mass,kind\n-2"),
    "footnote": CLEAN + "\nSource: my notebook\n",
    "totals": CLEAN + "Total,4100,4\nMean:,1025,\n",
    "workbook": workbook(birds=ROWS),
    "workbook of text": workbook(birds=[line.split(";") for line in EUROPEAN.splitlines()]),
    "workbook with a title": workbook(birds=[["Birds"], [], *([None, *row] for row in ROWS)]),
    "workbook with a cover": workbook(
        blank=[], cover=[["Read me"]], other=[["a", "b"], [1, 2]], birds=ROWS
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_table(read, way):
    assert is_clean(read(SAVED[way]))


@pytest.mark.parametrize(
    ("saved", "shown", "names"),
    [
        ("utf-8", "utf-8", "Größe 体重 état réussi échoué"),
        ("utf-8", "utf-8", "CO₂ Δt état ✓ ✗"),
        ("utf-8", "utf-8", "a−b m² kind é à"),
        ("cp1252", "cp1252", "t°F mass kind yes no"),
        ("utf-8-sig", "utf-8-sig", "身高 体重 性别 男 女"),
        ("utf-16", "utf-16", "身高 体重 性别 男 女"),
        ("utf-16-be", "utf-16-be", "length mass kind yes no"),
        ("gbk", "gb18030", "身高 体重 性别 男 女"),
        ("gbk", "gb18030", "长度 宽度 类别 甲 乙"),
        ("cp1252", "cp1252", "Größe durée état réussi échoué"),
    ],
)
def test_encodings(read, saved, shown, names):
    text, words = EUROPEAN, names.split()
    for old, new in zip(["length", "mass", "kind", "yes", "no"], words, strict=True):
        text = text.replace(old, new)
    table = read(text.encode(saved), words[2])
    assert (table.X.tolist(), table.y.tolist()) == (X, words[3:] * 2)
    assert table.feature_names == tuple(words[:2])
    assert table.encoding == shown and f"Encoding: {shown}." in repr(table)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("rows", [4, 40, 1000])
@pytest.mark.parametrize(
    ("saved", "labels"),
    [
        *(("gbk", labels) for labels in ["男 女", "合格 不合格", "阳性 阴性", "1班 2班"]),
        *(("cp1252", labels) for labels in ["männlich weiblich", "Größe Maß", "£5+ £6+"]),
    ],
)
def test_two_labels_among_english_text_show_the_encoding(read, language, rows, saved, labels):
    labels = labels.split()
    lines = [f"{i % 37 / 2},Neither agree nor disagree,{labels[i % 2]}" for i in range(rows)]
    set_language(language)
    table = read("\r\n".join(["hours,answer,kind", *lines]).encode(saved))
    assert table.y[:2].tolist() == labels


def test_a_guessed_encoding_is_announced_and_an_unsure_one_is_asked_for(read):
    assert "If “réussi” is garbled" in repr(read(CLEAN.replace("yes", "réussi").encode("cp1252")))
    content = ("x,kind\n" + "".join(f"1.5,{c}组\n" for c in "ABCDEFGHIJKL")).encode("gbk")
    with says("gbk", "cp1252", "encoding="):
        read(content)
    assert read(content, encoding="gbk").y[0] == "A组"


def test_the_whole_file_decides_the_encoding(read):
    text = "x,kind\n" + f"1,{'a' * 1000}\n" * 300 + "2,{}\n3,{}\n"
    french, chinese = ["réussi", "échoué"], ["男", "女"]
    for encoding, labels in [("utf-8", french), ("cp1252", french), ("gbk", chinese)]:
        assert read(text.format(*labels).encode(encoding)).y[-2:].tolist() == labels


@pytest.mark.parametrize(
    "content",
    [
        *(
            CLEAN.partition("\n")[2].replace(",", separator)
            for separator in [",", "\t", " ", "   "]
        ),
        EUROPEAN.partition("\n")[2],
        EUROPEAN.partition("\n")[2].replace(";", " "),
        "Birds\n" + CLEAN.partition("\n")[2],
        workbook(cover=[], birds=ROWS[1:]),
    ],
    ids=range(8),
)
def test_with_no_header_columns_go_by_their_letters(read, content):
    table = read(content, "C", header=False)
    assert (table.X.tolist(), table.y.tolist(), table.feature_names) == (X, Y, ("A", "B"))
    with says("header=False"):
        read(content, "C")


def test_spaces_inside_cells_do_not_separate_columns(read):
    text = "body mass{0}kind\n1 200{0}big one\n3 400{0}small one\n"
    for separator in ",;\t":
        table = read(text.format(separator))
        assert (table.X.tolist(), table.y[0]) == ([[1200], [3400]], "big one")


def test_full_width_brackets_match_plain_ones(read):
    table = read(CLEAN.replace("kind", "结果（期末）").encode("utf-8-sig"), "结果(期末)")
    assert table.target_name == "结果（期末）"


def test_a_named_encoding_overrides(read):
    content = CLEAN.replace("yes", "да").encode("cp1251")
    assert read(content, encoding="cp1251").y[0] == "да"
    assert is_clean(read(CLEAN.encode("utf-8-sig"), encoding="utf-8"))
    with says("Row 4", "read as cp1252", "encoding="):
        read(CLEAN.replace("-", "−"), encoding="cp1252", features=["length"])
    for wrong in ["utf-8", "klingon"]:
        with says(f"encoding “{wrong}”"):
            read(content, encoding=wrong)


@pytest.mark.parametrize(
    ("cells", "separator", "numbers"),
    [
        (["0,125", "0,250"], ";", [0.125, 0.25]),
        (["0,125", "1,234"], ",", [0.125, 1.234]),
        (["1234,567", "1,234"], ";", [1234.567, 1.234]),
        (["1.234", "2.500"], ",", [1.234, 2.5]),
        (["1.234", "2.500"], "\t", [1.234, 2.5]),
        (["1,234.5", "2,500"], ",", [1234.5, 2500]),
        (["1.234,5", "2.500"], ";", [1234.5, 2500]),
        (["1,234,567", "2,500"], ",", [1234567, 2500]),
        (["1 234,567", "2\u202f500", "3\xa0000"], ";", [1234.567, 2500, 3000]),
        (["1'234.5", "−2’500"], ";", [1234.5, -2500]),
    ],
)
def test_numbers(read, cells, separator, numbers):
    assert read(column(*cells, separator=separator)).X.ravel().tolist() == numbers


@pytest.mark.parametrize(("cell", "separator"), [("1,234", ";"), ("1,234", ","), ("1.234", ";")])
def test_an_ambiguous_number_asks_and_the_answer_settles_it(read, cell, separator):
    text = column("7", cell, separator=separator)
    with says("Row 3, column “x”", f"“{cell}” could mean", 'decimal="."', 'decimal=","'):
        read(text)
    assert read(text, decimal=cell[1]).X[1, 0] == 1.234
    assert read(text, decimal=",."[cell[1] == ","]).X[1, 0] == 1234


def test_other_columns_settle_a_number_and_thousands_are_announced(read):
    assert read("a;b;kind\n0,5;1,234;p\n1;2;q").X[0, 1] == 1.234
    table = read("a;b;kind\n0,5;1.234;p\n1;2;q")
    assert table.X[0, 1] == 1234 and "“1.234” was read as 1234" in repr(table)


def test_a_decimal_comma_is_never_read_as_thousands(read):
    with says("Row 2", "“0,125” does not go with"):
        read(column("0,125", "2"), decimal=".", features=["x"])
    with says("mixes", "row 3 has “1.5”", "row 2 has “0,125”"):
        read(column("0,125", "1.5"))
    with says("Row 2 has 3 cells, and the header has 2"):
        read("x,kind\n0,125,a\n0,250,b\n0,5,a")


@pytest.mark.parametrize("word", ["abc", "12 kg", "5%", "inf", "1e999", "1_000", "10²", "1,2,3"])
def test_text_among_numbers_is_reported_by_row_and_column(read, word):
    with says("Row 3, column “x”", f"“{word}”"):
        read(column("1", word, "3"), features=["x"])


def test_an_invisible_character_is_shown(read):
    assert r"“6.2\x1a”" in repr(read(CLEAN * 3 + "6.2\x1a,1,no\n"))


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    with says("Row 6, column “x”"):
        read('sep=,\nTitle\n\nx,note,kind\n1,"two\nlines",a\n\noops,,b\n3,,a', features=["x"])
    with says("Row 5, column “x”"):
        read(
            workbook(s=[[], [], [None, "x", "kind"], [None, 1, "a"], [None, "oops", "b"]]),
            features="x",
        )


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "NaN", "null", "#N/A", "#DIV/0!", "?", "-"])
def test_rows_with_a_missing_value_are_dropped_and_counted(read, gap):
    table = read(CLEAN + f"{gap},1,yes\n1,2,{gap}\n")
    assert is_clean(table) and (table.dropped, table.dropped_rows) == (2, (6, 7))
    assert "missing value: 2 (row 6, 7)" in repr(table)
    assert read(CLEAN + f"{gap},1,yes\n", features=["mass"]).dropped == 0


def test_short_rows_are_dropped_and_announced(read):
    table = read(CLEAN + "3,4\n")
    assert is_clean(table) and table.dropped_rows == (6,)
    assert "fewer cells than the header: 1, starting with row 6" in repr(table)


@pytest.mark.parametrize(
    ("cells", "y"),
    [
        ("0 1 1.0", [0, 1, 1]),
        ("-1 +1 -1", [-1, 1, -1]),
        ("0,5 2 3", [0.5, 2.0, 3.0]),
        ("TRUE false True", [True, False, True]),
        ("none mild None none", ["none", "mild", "none", "none"]),
        ("+ - +", ["+", "-", "+"]),
        ("1 2 3+ 3+ 1", ["1", "2", "3+", "3+", "1"]),
    ],
)
def test_targets(read, cells, y):
    found = read("x;kind\n" + "\n".join(f"{i};{c}" for i, c in enumerate(cells.split()))).y.tolist()
    assert found == y and type(found[0]) is type(y[0])


def test_one_stray_word_does_not_turn_a_numeric_target_into_labels(read):
    with says("Row 4, column “kind”", "“absent”"):
        read("x,kind\n1,70\n2,80\n3,absent\n4,65")


def test_columns(read):
    text = "name, Body  Mass ,tagged,empty,KIND\nAl,1,TRUE,,a\nBo,2,FALSE,,b"
    table = read(text, features=["body mass", "tagged"])
    assert (table.feature_names, table.X.tolist()) == (("Body Mass", "tagged"), [[1, 1], [2, 0]])
    assert "“empty” was left out" in repr(read(text))
    assert read(text, features=" body mass").feature_names == ("Body Mass",)
    assert read(CLEAN, features=["mass", "length"]).X[0].tolist() == [20, 1.5]
    assert read(text, features=["name"]).feature_names == ("name = Bo",)
    with says("no column “mas”", "“length”, “mass”, “kind”"):
        read(CLEAN, features=["mas"])


def test_awkward_headers(read):
    assert read("<b>,$x,a_b,{0},kind\n1,2,3,4,a").feature_names == ("<b>", "$x", "a_b", "{0}")
    assert read("2019,2020,kind\n1.5,2,a\n3,4,b").feature_names == ("2019", "2020")
    assert read("x,X,kind\n1,2,a", features=["X"]).X.tolist() == [[2]]
    assert read("x,,kind\n1,2,a", features=["[B]"]).X.tolist() == [[2]]
    assert read("x,x,kind\n1,2,a").feature_names == ("x [A]", "x [B]")
    with says("“x [A]”, “x [B]”"):
        read("x,x,kind\n1,2,a", features=["x"])


def test_accents_match_however_they_are_stored(read):
    table = read("x,e\u0301tat\n1,the\u0301\n2,thé".encode("utf-8-sig"), target="état")
    assert table.y.tolist() == ["thé", "thé"]


@pytest.mark.parametrize(
    "text", ["x,y\nmm,class\n1,a\n2,b", "x,y\noops,c\n1,a\n2,b", "Birds, Wu\n\nx,y\n1,a\n2,b"]
)
def test_the_header_is_found_before_any_target_is_named(text):
    assert sources.from_bytes(text.encode()).names == ["x", "y"]


def test_other_separators_inside_cells(read):
    assert read('x,tags,kind\n1,"4;5;6",a\n2,"7;8;9",b').y.tolist() == ["a", "b"]
    assert read("x, mm;kind\n1,5;a, b\n2,5;c, d").y.tolist() == ["a, b", "c, d"]
    assert read('x,kind\n1,"say ""hi"""\n2,5" nail').y.tolist() == ['say "hi"', '5" nail']


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("x,kind\n", "no rows under it"),
        ("kind\n1\n2", "Only one column"),
        ("x z kind\n1 2 a\n3 b\n4 5 a", "Row 3 has 2 cells, and the table has 3 columns"),
        ("1.5,2,a\n2.5,3,b", "header=False"),
        ("1,2,a\n2,3,a", "row of column names"),
        ("id,kind\nAl,a\nBo,b", "A feature is needed"),
        ("x,kind\n1,\n2,", "“kind” lacks 2 of 2"),
        ('x,kind\n1,a\n2,"b\n3,a\n4,b', "Row 3 has a quotation mark"),
        ('x,kind\n1,"a\n2,"b"\n3,"a"', "Row 2 has a quotation mark"),
        (
            "x,kind\n1," + "a" * 200_000,
            "Row 2 has a quotation mark that is never closed, or a huge",
        ),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x8d\xff", "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (workbook(birds=ROWS)[:900], "damaged"),
        ("x,kind\n" + "".join(f"{i / 2},c{i}\n" for i in range(101)), "limit is 100 classes"),
        ("x," * 1000 + "kind\n" + "1," * 1000 + "a", "1001 columns"),
    ],
    ids=range(16),
)
def test_a_file_that_holds_no_table_says_why(read, content, message):
    with says(message):
        read(content)


def test_wrong_arguments(read, tmp_path):
    with says("both target and feature"):
        read(CLEAN, features=["kind"])
    with says("“mass” is among the features twice"):
        read(CLEAN, features=["mass", "MASS"])
    with says("`header` must be"):
        read(CLEAN, header=0)
    with says("`decimal` must be"):
        read(CLEAN, decimal="comma")
    with says("There is no file", "nothing.csv", kind=FileNotFoundError):
        read_table(tmp_path / "nothing.csv", target="y")
    with says("was given list", kind=TypeError):
        read_table([[1, 2]], target="y")


def test_workbooks(read):
    day = datetime.date(2024, 1, 2)
    content = workbook(old=ROWS, new=[["x", "day", "kind"], [1.234, day, True], [2, day, False]])
    assert is_clean(read(content)) and "The sheet “old” was read" in repr(read(content))
    table = read(content, sheet="NEW")
    assert (table.X.tolist(), table.y.tolist()) == ([[1.234], [2]], [True, False])
    with says("no sheet “x”", "“old”, “new”"):
        read(content, sheet="x")


def test_a_sheet_of_text_with_the_target_comes_before_one_of_numbers_without(read):
    answers = [["smoker", "kind"], *[["yes", "a"], ["no", "b"]] * 3]
    table = read(workbook(costs=[["a", "b"], [1, 2]], answers=answers))
    assert table.y.tolist() == ["a", "b"] * 3 and "The sheet “answers” was read" in repr(table)
    assert is_clean(read(workbook(answers=answers, birds=ROWS)))


def test_limits_are_checked_before_the_work_starts(read, tmp_path, monkeypatch):
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    monkeypatch.setattr("chardet.detect", None)
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    with says("50 MB"):
        read_table(tmp_path / "huge.csv", target="y")

    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["ZZ1000000"] = "x", "a stray note"
    book.save(file)
    with says("row 1000000 and column 702", "10 million cells"):
        read(file.getvalue())

    monkeypatch.setattr(limits, "MOST_UNPACKED_BYTES", 2_000_000)
    file = io.BytesIO(workbook(birds=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * 2_000_000)
    with says("unpacks to more than the limit of 2 MB"):
        read(file.getvalue())


def test_too_many_cells_are_refused_before_any_is_read(read, monkeypatch):
    monkeypatch.setattr("helpers.datasets.delimited.from_rows", None)
    with says("10 million cells"):
        read("1,1,1,1,1,1,1,1,1,1\n" * 1_000_001)


def test_dataframes():
    frame = pd.DataFrame([*ROWS[1:], [None, 1, "no"], [1, 1, None]], list("pqrstu"), ROWS[0])
    for variant in [frame, frame.convert_dtypes(), frame.astype({"kind": "category"})]:
        before = variant.copy()
        table = read_table(variant, target="Kind")
        assert is_clean(table) and table.dropped_rows == ("t", "u") and table.encoding is None
        pd.testing.assert_frame_equal(variant, before)
    numbered = read_table(pd.DataFrame({0: [1.234, 2], 1: [True, False]}), target=1)
    assert (numbered.X.tolist(), numbered.y.tolist()) == ([[1.234], [2]], [True, False])
    with says("Row 1, column “x”: “inf”"):
        read_table(pd.DataFrame({"x": [1, np.inf], "y": [0, 1]}), target="y", features=["x"])
    with says("no rows"):
        read_table(frame[:0], target="kind")


seeded = settings(max_examples=150, deadline=None, derandomize=True, database=None)


@pytest.mark.slow
@seeded
@given(
    st.lists(st.tuples(st.floats(-1e9, 1e9), st.sampled_from(["a", "b, c", 'd"e'])), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from(".,"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "Title", "A title, with; marks"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_is_written_is_read(rows, separator, mark, end, encoding, title, quoting):
    rows, file = [*rows, (0.5, "a")], io.StringIO(newline="")
    writer = csv.writer(file, delimiter=separator, lineterminator=end, quoting=quoting)
    writer.writerows([[title], ["x", "y"], *((repr(x).replace(".", mark), y) for x, y in rows)])
    table = Selection(sources.from_bytes(file.getvalue().encode(encoding), "y"), "y").table(["x"])
    assert list(zip(table.X[:, 0].tolist(), table.y.tolist(), strict=True)) == rows


@seeded
@given(
    st.lists(
        st.sampled_from(
            [*',,,;\t\n\n\n\r" .-', "1", "234", "y", "x", "NA", "true", "é", "%", "Total"]
        )
    ),
    st.booleans(),
)
def test_any_text_gives_a_finite_table_or_one_of_our_messages(pieces, automatic):
    try:
        table = Selection(sources.from_bytes(("x,y\n" + "".join(pieces)).encode()), "y")
        table = table.table(*table.automatic_features()) if automatic else table.table(["x"])
    except ValueError as error:
        assert re.fullmatch(r"[A-Z“].*\.", str(error))
    else:
        assert np.isfinite(table.X).all() and len(table.X) == len(table.y) > 0
