"""The course with an instructor's additions, for the tests of the reading pages."""

import base64
import io
import shutil

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from helpers.delivery import private
from helpers.media_types import WIDGET_VIEW
from tests.browser import lab
from tests.browser.small_edition import METADATA

NAME = "14_树 & trees #1 50%.ipynb"
TITLE = 'Trees & "leaves" <b>'
SET_UP = """%matplotlib inline
import matplotlib.pyplot as plt
import numpy as np
from helpers import exercises, figures, live
from forest import AGE

lesson = exercises.lesson(1)
heights = np.loadtxt("tables/树 高.csv")"""
OWN_FIGURE = """figure, ax = plt.subplots(figsize=(6, 3))
(line,) = ax.plot(heights)

def update(years):
    line.set_ydata(heights + years)
    return {"tallest": int(heights.max() + years + AGE)}

live.interact(figure, update, years=(0, 10), description="Three trees grow.")"""
RUN = "document.title='ran'"
MARKUP = f"""<script>{RUN}</script>

<div style="color: teal" onclick="{RUN}">H<sub>2</sub>O <a href='01_sigmoid.ipynb'>raw link</a>

<img src="none.png" alt="gone" onerror="{RUN}"> [bad link](javascript:{RUN})

<style>main {{ display: none }}</style>
<meta http-equiv="refresh" content="0; url=elsewhere.html">

<iframe src="https://example.invalid/film"></iframe>"""
TABLE = f'<table><tr><th>town</th></tr><tr><td onclick="{RUN}">Far {"x" * 200}</td></tr></table>'


def png(colour):
    Image.new("RGB", (1500, 200), colour).save(file := io.BytesIO(), "png")
    return file.getvalue()


def shown(source, data):
    return new_code_cell(source, outputs=[new_output("display_data", data)])


def write(root):
    shutil.copytree(lab.ROOT / "lessons", root)
    (root / "tables").mkdir()
    (root / "tables/树 高.csv").write_text("3\n7\n5\n", encoding="utf-8")
    (root / "forest.py").write_text("AGE = 100\n", encoding="utf-8")
    (root / "my tree.png").write_bytes(png("teal"))
    for path in (root / "secret.png", root.parent / "up.png"):
        path.write_bytes(png("red"))
    private.keep(root / "secret.png")

    sources = [SET_UP, OWN_FIGURE, "open('secret.png').close()\nfigures.sigmoid_boundary()"]
    notebook = new_notebook(cells=list(map(new_code_cell, sources)), metadata=METADATA)
    NotebookClient(notebook, resources={"metadata": {"path": root}}).execute()
    pasted = {"p.png": {"image/png": base64.b64encode(png("navy")).decode()}}
    notebook.cells[:0] = [new_markdown_cell(r'# Trees & "leaves" \<b\>')]
    notebook.cells += [
        new_markdown_cell("## Same\n\n![own](my%20tree.png) ![s](secret.png) ![u](../up.png)"),
        new_markdown_cell("## Same\n\n![pasted](attachment:p.png)", attachments=pasted),
        new_markdown_cell("[The table](tables/树%20高.csv) of the baobab."),
        new_markdown_cell(MARKUP),
        shown("frame", {"text/html": TABLE}),
        shown("chart", {"text/html": f"<script>{RUN}</script>", "text/plain": "A chart"}),
        shown("menu", {WIDGET_VIEW: {"model_id": "0123"}, "text/plain": "A menu"}),
        shown("plot", {"image/png": base64.b64encode(png("olive")).decode()}),
        new_markdown_cell("The last words."),
    ]
    nbformat.write(notebook, root / NAME)
    return root
