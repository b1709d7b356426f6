"""JupyterHub for one class: each student logs in with their account on this machine."""

import sys
from pathlib import Path

c = get_config()  # noqa: F821

LANGUAGE = "en"  # or "zh"
PROGRAMS = Path(sys.executable).parent  # the environment that holds the hub and the course

c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # serve it to the class through an HTTPS proxy
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"students"}

# This runs as the student at each login. `copy` never loses their work. If it has news for them,
# JupyterLab opens on that page.
START = f"""
chmod 700 "$HOME"
logit-lessons copy "$HOME/LogitLessons/{LANGUAGE}" --language {LANGUAGE}
if rm "$HOME/LogitLessons/{LANGUAGE}/.logit-lessons.unread" 2>/dev/null; then
    export JUPYTERHUB_DEFAULT_URL=/lab/tree/LogitLessons/{LANGUAGE}/WHAT_CHANGED.md
fi
exec jupyterhub-singleuser
"""
c.Spawner.cmd = ["/bin/sh", "-c", START]
c.Spawner.default_url = f"/lab/tree/LogitLessons/{LANGUAGE}/00_start_here.ipynb"
c.Spawner.environment = {"PATH": f"{PROGRAMS}:/usr/bin:/bin", "OPENBLAS_NUM_THREADS": "1"}
c.Spawner.http_timeout = 120  # a whole class logs in at once
