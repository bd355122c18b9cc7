"""A Gogen's routes. The modules that have routes add theirs to one blueprint."""

from app.web.gogen import entry, glance, new, play
from app.web.gogen.pages import blueprint

__all__ = ["blueprint", "entry", "glance", "new", "play"]
