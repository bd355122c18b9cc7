"""A Gogen's routes. The modules that have routes add theirs to one blueprint."""

from app.web.gogen import answer, days, form, play, review, setting, sheets
from app.web.gogen.pages import blueprint

__all__ = ["answer", "blueprint", "days", "form", "play", "review", "setting", "sheets"]
