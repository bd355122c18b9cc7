"""A mirror grid's routes. Each one validates its URL, fetches what it will show, and renders that.

`view` is the validated URL, `jobs` is the costly work, and `check` reads and judges a pasted output.
Importing the other modules adds their routes to the blueprint.
"""

from app.web.mirrors import edits, exports, pages, program
from app.web.mirrors.view import blueprint

__all__ = ["blueprint", "edits", "exports", "pages", "program"]
