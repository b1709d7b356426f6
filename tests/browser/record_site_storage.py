"""Records what a release's website stores in a browser, for the site's tests.

python -m tests.browser.record_site_storage CHECKOUT_OF_7a7fabc, with LOGIT_LESSONS_PYODIDE set.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat

from tests.browser import lab, small_edition, website

# It stands in for a picture, which would be most of the record.
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)
SAVED = "!jupyterapp.shell.currentWidget.model.dirty"


def work_as_a_student(student, site, scratch):
    for name in ["kept", "backup", "trees", "zh/kept", "figure", "fresh"]:
        page = website.open_notebook(student, site, f"{name}.ipynb")
        page.locator("#logit-fresh").wait_for()
        if name == "figure":
            website.wait_for_python(page)
            lab.run_all(page)
        website.type_answer(page, f"  # 我的 {name}")
        page.wait_for_function(SAVED)
        if name == "fresh":
            page.on("dialog", lambda dialog: dialog.accept())
            with page.expect_navigation():
                page.locator("#logit-fresh").click()
        page.close()

    own = small_edition.lesson("own")
    own.cells[-1].source += "  # 我的 own"
    uploads = {"own.ipynb": nbformat.writes(own).encode(), "成绩.csv": small_edition.TABLE}
    uploads["cut.ipynb"] = uploads["own.ipynb"][:300]
    page = website.open_files(student, site)
    for name, content in uploads.items():
        (scratch / name).write_bytes(content)
        website.choose_file(page, page.get_by_role("button", name="Upload"), scratch / name)
        page.locator(".jp-DirListing-item", has_text=name).wait_for()


def main():
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        edition = small_edition.write(scratch / "edition", version=1)
        command = [sys.executable, "-B", "-m", "helpers", "site", scratch / "site"]
        command += ["--from", edition, "--pyodide", website.real_pyodide()]
        subprocess.run(command, cwd=sys.argv[1], env=os.environ | {"PYTHONPATH": ""}, check=True)
        with (
            website.host(scratch / "site") as host,
            lab.chromium() as browser,
            website.profile(browser.browser_type, scratch / "profile") as student,
        ):
            work_as_a_student(student, host.address, scratch)
            (storage,) = student.storage_state(indexed_db=True)["origins"]
    text = json.dumps(storage, ensure_ascii=False).replace(host.address, "ORIGIN")
    website.RELEASED_STORAGE.write_text(re.sub(r'iVBOR[^"]+', PIXEL, text) + "\n", "utf-8")


if __name__ == "__main__":
    main()
