"""Kinds of notebook output that both the figures and the command look for."""

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
