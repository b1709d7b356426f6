"""The quiz for Canvas and for Moodle. Each student draws one variant for each place."""

import io
import zipfile
from dataclasses import replace
from itertools import count
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

import numpy as np

from helpers.delivery import private
from helpers.delivery.quiz import wording
from helpers.delivery.quiz.draw import Item
from helpers.exercises import Question
from helpers.messages import _


def canvas(items: list[Item]) -> bytes:
    """A QTI package with a question group for each item."""
    from text2qti.config import Config
    from text2qti.qti import QTI
    from text2qti.quiz import Question as Parsed
    from text2qti.quiz import Quiz

    def line(start: str, text: str) -> str:
        """HTML on one line, which text2qti's own Markdown and LaTeX then leave alone."""
        escaped = html[text].translate({ord(c): f"&#{ord(c)};" for c in "$\\`"})
        escaped = escaped.replace(">\n<", "><").replace("\n", "&#10;")
        # The class tells apart variants that differ only in their options, as text2qti demands.
        return f'{start} <div class="part-{next(parts)}">{escaped}</div>' if text else ""

    html, parts = wording.convert(_texts(items), "--to=html", "--mathml"), count()
    lines = [f"Quiz title: {_('Quiz')}", f"Quiz description: {wording.rounding()}"]
    for item in items:
        lines += ["GROUP", "pick: 1", f"points per question: {item.variants[0].points}"]
        for question in item.variants:
            lines += [line("1.", wording.asked(question)), line("...", question.worked)]
            if not question.choices:
                lines.append("= 1")
            for text, is_right, why in wording.options(question):
                marks = ("[ ]", "[*]") if question.select_all else ("a)", "*a)")
                lines += [line(marks[is_right], text), line("...", "" if is_right else why)]
        lines.append("END_GROUP")
    quiz = Quiz("\n".join(lines) + "\n", config=Config())
    # text2qti's own syntax keeps four decimals and refuses 0, so the numbers go in afterwards.
    parsed = [it for it in quiz.questions_and_delims if isinstance(it, Parsed)]
    for one, question in zip(parsed, [q for item in items for q in item.variants], strict=True):
        if not question.choices:
            one.numerical_exact_html_xml = _decimal(question.value)
            one.numerical_min_html_xml = _decimal(question.value - question.margin)
            one.numerical_max_html_xml = _decimal(question.value + question.margin)
    package = io.BytesIO(QTI(quiz).zip_bytes())
    with zipfile.ZipFile(package, "a") as archive:
        archive.comment = private.SIGN.encode()
    return package.getvalue()


def moodle(items: list[Item], name: str) -> bytes:
    """Moodle XML with a category for each item, under a category of this name."""

    def add(parent: Element, tag: str, text: str, **attributes: str) -> Element:
        SubElement(child := SubElement(parent, tag, attributes), "text").text = text
        return child

    def add_answer(parent: Element, text: str, share: float, why: str, form: str) -> Element:
        answer = add(parent, "answer", text, fraction=f"{100 * share:.7g}", format=form)
        add(answer, "feedback", html[why], format="html")
        return answer

    html, quiz = wording.convert(_texts(items), "--to=html", "--mathjax"), Element("quiz")
    for number, item in enumerate(items, start=1):
        label = _("Question {number}").format(number=f"{number:02d}")
        add(SubElement(quiz, "question", type="category"), "category", f"top/{name}/{label}")
        for variant, question in enumerate(item.variants, start=1):
            kind = "multichoice" if question.choices else "numerical"
            add(element := SubElement(quiz, "question", type=kind), "name", f"{label}.{variant}")
            add(element, "questiontext", html[wording.asked(question)], format="html")
            add(element, "generalfeedback", html[question.worked], format="html")
            SubElement(element, "defaultgrade").text = str(question.points)
            if not question.choices:  # Moodle takes the first answer that matches
                for value, why in [(question.value, ""), *wording.mistakes(question).items()]:
                    share = value == question.value
                    answer = add_answer(element, _decimal(value), share, why, "moodle_auto_format")
                    margin = replace(question, value=value).margin
                    SubElement(answer, "tolerance").text = _decimal(margin)
                continue
            SubElement(element, "single").text = str(not question.select_all).lower()
            SubElement(element, "shuffleanswers").text = "false"
            SubElement(element, "answernumbering").text = "ABCD"
            right = len(question.value)
            # Ticking every box earns nothing.
            penalty = -1 / max(len(question.choices) - right, 1) if question.select_all else 0
            for text, is_right, why in wording.options(question):
                share, why = (1 / right, "") if is_right else (penalty, why)
                add_answer(element, html[text], share, why, "html")
    quiz.append(Comment(private.SIGN))
    indent(quiz)
    return tostring(quiz, encoding="utf-8", xml_declaration=True)


def _texts(items: list[Item]) -> list[str]:
    questions: list[Question] = [question for item in items for question in item.variants]
    each = ([wording.asked(q), q.worked, *q.choices, *q.wrong.values()] for q in questions)
    return ["", *(text for texts in each for text in texts)]


def _decimal(value: float) -> str:
    return np.format_float_positional(float(value), trim="-")
