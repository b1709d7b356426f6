"""The course as a static website: a front page, and JupyterLite with Python in the browser."""
