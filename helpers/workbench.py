"""Stands for the tools for a project, which a lesson's folder holds as `workbench/public.py`."""

import sys
from importlib import import_module

from helpers import notes

((_lesson, _module),) = notes.modules("workbench/public")
sys.modules[__name__] = import_module(_module)
