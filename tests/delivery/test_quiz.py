"""A quiz's papers, key and platform files hold the same right answers, and stay private."""

import re
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from bs4 import BeautifulSoup

from helpers import set_language
from helpers.delivery import cli, course
from helpers.delivery.projector import steps
from helpers.delivery.quiz import draw, forms
from helpers.exercises import Question, catalog
from tests.delivery.pdfs import assert_cleanly_printed, text_of

pytestmark = pytest.mark.slow
MANUAL = (Path(__file__).parents[2] / "notes/manual/quizzes.md").read_text(encoding="utf-8")
(EXAMPLE,) = re.findall(r"```python\n(.+?)```", MANUAL, re.DOTALL)
SEED = 987654321


def quiz(out, *options):
    assert cli.main(["quiz", str(out), *map(str, options)]) == 0
    return out


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edition")
    shutil.copy(course.shipped("en") / "01_sigmoid.ipynb", folder)
    (folder / "my_questions.py").write_text(EXAMPLE, encoding="utf-8")
    own = ["--questions", folder / "my_questions.py"]
    quiz(folder / "midterm", "--lessons", 1, 2, "--count", 6, "--versions", 3, "--seed", SEED, *own)
    return folder


def plain(html):
    return BeautifulSoup(html or "", "html.parser").get_text()


def canvas_groups(content):
    """For each question group: its points, and each variant's text and what earns them."""
    with zipfile.ZipFile(content) as archive:
        (name,) = (n for n in archive.namelist() if re.fullmatch(r"(\w+)/\1\.xml", n))
        root = ElementTree.fromstring(archive.read(name))
    for group in root.findall(".//{*}section/{*}section"):
        assert group.findtext(".//{*}selection_number") == "1"
        yield float(group.findtext(".//{*}points_per_item")), group.findall("{*}item")


def canvas_accepts(item):
    (condition,) = (c for c in item.findall(".//{*}respcondition") if c.findtext("{*}setvar"))
    if (low := condition.findtext(".//{*}vargte")) is not None:
        return float(low), float(condition.findtext(".//{*}varlte"))
    refused = {tag.text for tag in condition.findall(".//{*}not/{*}varequal")}
    wanted = {tag.text for tag in condition.findall(".//{*}varequal")} - refused
    labels = [label.get("ident") for label in item.findall(".//{*}response_label")]
    return "".join(chr(65 + i) for i, label in enumerate(labels) if label in wanted)


def test_the_manuals_questions_are_right_on_paper_and_on_the_key(edition):
    key, seen = text_of(edition / "midterm/key.pdf"), set()
    for version in (1, 2, 3):
        paper = text_of(edition / f"midterm/paper-0{version}.pdf")
        assert re.findall(r"Question (\d)", paper) == [*"123456"]
        points = sum(map(int, re.findall(r"\(points: (\d+)\)", paper)))
        assert f"Points in all: {points}." in paper
        healthy, alarms = map(int, re.search(r"Of (\d+) healthy.*?flags (\d+)", paper).groups())
        answer = f"{1 - alarms / healthy:.4g}"
        assert re.search(rf"Of {healthy} healthy.*?flags {alarms}\..*?Answer: {answer} ", key)
        assert "It clears" not in paper and str(SEED) not in paper
        seen.add(paper.replace(f"version {version}", ""))
    assert len(seen) == 3 and str(SEED) in key
    for name in ("moodle.xml", "vote.ipynb"):
        assert str(SEED) not in (edition / "midterm" / name).read_text(encoding="utf-8")


def test_students_get_none_of_it_nor_a_stray_copy(edition, tmp_path):
    shutil.copytree(edition, tmp_path, dirs_exist_ok=True)
    for path in [edition / "my_questions.py", *edition.glob("midterm/[!N]*")]:
        shutil.copy(path, tmp_path / f"old {path.name}~".replace(".ipynb~", ".ipynb"))
    assert list(course.read(tmp_path, "en").files) == ["01_sigmoid.ipynb"]


def test_the_class_votes_on_questions_that_no_paper_or_platform_has(edition):
    (lesson,) = steps.lessons(edition / "midterm")
    assert not lesson.problem
    cells = nbformat.read(edition / "midterm" / lesson.file, 4).cells
    (vote,) = (cell.source for cell in cells if "healthy people, a test wrongly" in cell.source)
    assert vote.count("<details>") == 2 and vote.count("Yes.") == 1
    asked = re.search(r"Of \d+ healthy .*?flags \d+\.", vote)[0]
    moodle = (edition / "midterm/moodle.xml").read_text(encoding="utf-8")
    assert asked not in moodle and moodle.count("a test wrongly flags") == 20


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_kind_prints_and_is_marked_rightly_on_both_platforms(language, tmp_path):
    count = sum(len(catalog.kinds_of(number)) for number in catalog.lesson_numbers())
    quiz(tmp_path, "--count", count, "--versions", 1, "--seed", 1, "--language", language)
    assert_cleanly_printed(tmp_path / "key.pdf")
    items = draw.items([], None, count, 1, seed=1)
    for item, (points, variants) in zip(items, canvas_groups(tmp_path / "canvas.zip"), strict=True):
        for question, variant in zip(item.variants, variants, strict=True):
            assert points == question.points
            assert "\\" not in re.sub(r"(?s)&lt;annotation.*?/annotation&gt;", "", xml(variant))
            if question.choices:
                assert canvas_accepts(variant) == question.value
            else:
                low, high = canvas_accepts(variant)
                assert low <= float(f"{question.value:.3g}") <= high or low == high
                assert low <= question.value <= high
                assert not any(low <= wrong <= high for wrong in question.wrong)
    elements = ElementTree.parse(tmp_path / "moodle.xml").findall("question[defaultgrade]")
    for question, element in zip([q for i in items for q in i.variants], elements, strict=True):
        answers = element.findall("answer")
        shares = [float(answer.get("fraction")) for answer in answers]
        assert sum(share for share in shares if share > 0) == pytest.approx(100, abs=1e-3)
        assert plain(element.findtext("generalfeedback/text"))
        if question.choices:
            assert "".join(chr(65 + i) for i, s in enumerate(shares) if s > 0) == question.value
        else:
            values = [float(answer.findtext("text")) for answer in answers]
            assert values == [question.value, *question.wrong]
            assert float(answers[0].findtext("tolerance")) == question.margin


def xml(element):
    return ElementTree.tostring(element, encoding="unicode")


@pytest.mark.parametrize("value", [0, 0.0, -3, 1.234e-7, 123456789])
def test_canvas_keeps_a_value_that_text2qti_would_round_or_refuse(value, tmp_path):
    question = Question("Is a < b? It costs \\$5 & <b>x</b>.\n\n```\na\n  b\n```", value, "So.")
    (tmp_path / "q.zip").write_bytes(forms.canvas([draw.Item(question, [question])]))
    ((_points, [variant]),) = canvas_groups(tmp_path / "q.zip")
    assert canvas_accepts(variant) == pytest.approx((value, value), rel=0.03, abs=0)
    text = plain(variant.findtext(".//{*}mattext"))
    assert "Is a < b? It costs $5 & <b>x</b>." in text and "a\n  b" in text


@pytest.mark.parametrize(("value", "text"), [(-0.0, "0"), (-1.38629, "−1.386"), (-12000, "−12000")])
def test_a_value_has_a_true_minus_sign_and_zero_has_none(value, text):
    assert forms.shown(value, Question("How much?", value, "So.")) == text


def test_a_seed_repeats_a_quiz_in_either_language_and_the_lessons_take_turns():
    def values(seed):
        return [[q.value for q in item.variants] for item in draw.items([1, 2], None, 20, 2, seed)]

    english = values(5)
    set_language("zh")
    assert values(5) == english != values(6)
    items = draw.items([1], None, 15, 2, 0)  # more places than kinds
    assert len({repr(item.version(1)) for item in items}) == 15


def test_a_second_run_keeps_the_first_and_leaves_nothing_stale(tmp_path, capsys):
    first = (quiz(tmp_path, "--count", 1, "--versions", 2) / "key.pdf").read_bytes()
    quiz(tmp_path, "--count", 1, "--versions", 1)
    assert (tmp_path / "previous/1/key.pdf").read_bytes() == first
    assert [path.name for path in tmp_path.glob("paper*")] == ["paper-01.pdf"]
    keys = tmp_path / "key.pdf", tmp_path / "previous/1/key.pdf"
    seeds = {re.search(r"Seed: (\d+)", text_of(key))[1] for key in keys}
    assert len(seeds) == 2 and not any(seed in capsys.readouterr().out for seed in seeds)


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("def f(rng:", "could not be run. SyntaxError"),
        ("x = 1", "defines no function"),
        ("def f(rng):\n    return 1 / 0", "`f` failed. ZeroDivisionError"),
        ("def f(rng):\n    return 3", "underscore"),
        ("def f(rng):\n    return Question('Same', 1, 'So.')", "too few different"),
        ("def f(rng):\n    return Question(r'$\\nope$ ' + str(rng.random()), 1, 'So.')", "nope"),
    ],
)
def test_a_faulty_file_of_questions_is_explained(code, complaint, tmp_path, capsys):
    own = tmp_path / "own.py"
    own.write_text(f"from helpers.exercises import Question\n{code}", encoding="utf-8")
    assert cli.main(["quiz", str(tmp_path / "out"), "--count", "1", "--questions", str(own)]) == 1
    assert complaint in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_an_unknown_lesson_is_refused(tmp_path, capsys):
    assert cli.main(["quiz", str(tmp_path), "--lessons", "1", "42"]) == 1
    assert "Lesson 42 has no questions" in capsys.readouterr().err
