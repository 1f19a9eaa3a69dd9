"""The browser's side of Ottenok, and how it becomes one HTML file."""

from ottenok.page.render import render_frame, render_page

__all__ = ["render_frame", "render_page"]
