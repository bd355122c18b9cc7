"""A mirror grid's routes. The modules that have routes add theirs to one blueprint."""

from app.web.mirrors import carried, check, files, program, tools
from app.web.mirrors.pages import blueprint

__all__ = ["blueprint", "carried", "check", "files", "program", "tools"]
