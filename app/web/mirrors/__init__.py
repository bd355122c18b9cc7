"""A mirror grid's routes. All three modules add theirs to one blueprint."""

from app.web.mirrors import files, tools
from app.web.mirrors.pages import blueprint

__all__ = ["blueprint", "files", "tools"]
