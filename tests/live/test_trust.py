"""Which notebooks the course's JupyterLab signs when they are saved."""

import nbformat
import pytest

from helpers.delivery.course import shipped
from helpers.delivery.lab_tuning import CourseNotary


@pytest.mark.parametrize(
    ("data", "is_signed"),
    [
        ({"image/png": "", "text/plain": "a picture"}, True),
        ({"text/html": "<b>not the course's</b>"}, False),
        ({"application/javascript": "1"}, False),
        ({"image/svg+xml": "<svg/>"}, False),
    ],
)
def test_only_the_courses_own_outputs_and_plain_pictures_are_trusted(data, is_signed, tmp_path):
    notebook = nbformat.read(next(shipped("zh").glob("01_*.ipynb")), 4)
    output = nbformat.v4.new_output("display_data", data)
    notebook.cells.append(nbformat.v4.new_code_cell(outputs=[output]))
    notary = CourseNotary(data_dir=str(tmp_path), db_file=":memory:")
    assert notary.check_cells(notebook) == is_signed
    notary.store.close()
