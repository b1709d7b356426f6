"""An instructor's edition in two versions, with a lesson for each test of the website."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
TOPICS = ["tabs", "full", "upload", "rename", "touch", "fresh", "backup", "kept", "figure"]
TABLE = "身高,体重\n1,2\n2,4\n3,5\n4,9\n".encode("gbk")
STUB = "def answer():\n    raise NotImplementedError"
SECTIONS = {"en": "One pass, by hand", "zh": "手算一遍（示例）"}


def lesson(topic, language="en", version=1):
    """Version 2 has new text, and a change to a code cell that keeps its id."""
    about = {"en": f"All about {topic}", "zh": f"关于 {topic}"}[language]
    start = f"import helpers\nhelpers.set_language('{language}')\nprint('{topic}', {version})"
    cells = {
        "title": new_markdown_cell(f"# {about}"),
        "text": new_markdown_cell(f"{about}, v{version}."),
        "start": new_code_cell(start),
        "exercise": new_code_cell(STUB),
    }
    if topic == "figure":
        cells["start"].source += "\nhelpers.figures.sigmoid_boundary()"
    return notebook({f"{topic}-{name}": cell for name, cell in cells.items()})


def long_lesson(language):
    formula = r"$$\sum_{i=1}^{n} \frac{x_i}{n}$$"
    cells = {f"part-{i}": new_markdown_cell(f"## {language} {i}\n\n{formula}") for i in range(50)}
    cells["part-35"].source += f"\n\n{formula}" * 8 + f"\n\n### {SECTIONS[language]}"
    cells["part-20"] = new_code_cell(STUB)
    cells["part-30"] = new_code_cell('lesson.answer("odds", None)')
    return notebook(cells)


def review(language):
    targets = [SECTIONS[language].replace(" ", "-"), "cell-id=part-20"]
    links = [f"[link {i}](长%20lesson.ipynb#{target})" for i, target in enumerate(targets)]
    outputs = [
        nbformat.v4.new_output("display_data", {"text/html": "<p>one</p>\n<p>two</p>"}),
        nbformat.v4.new_output("stream", text="one\ntwo\n"),
    ]
    text = new_markdown_cell("\n\n".join([f"# {language}", *links]))
    return notebook({"links": text, "summary": new_code_cell("summary()", outputs=outputs)})


def notebook(cells):
    for name, cell in cells.items():
        cell.id = name
    return nbformat.v4.new_notebook(cells=list(cells.values()), metadata=METADATA)


def write(root, version):
    """Version 2 also adds a lesson and renames one, and leaves the lesson `kept` as it was."""
    for language, home in [("en", root), ("zh", root / "zh")]:
        files = {t: lesson(t, language, 1 if t == "kept" else version) for t in TOPICS}
        files |= {"长 lesson": long_lesson(language), "review": review(language)}
        files["trees" if version == 1 else "forests"] = lesson("trees", language, version)
        if version == 2:
            files["added"] = lesson("added", language)
        home.mkdir()
        for name, content in files.items():
            nbformat.write(content, home / f"{name}.ipynb")
        (home / "表.csv").write_bytes(TABLE)
    return root
