"""Before 3.11.5, as in Debian 12, Python wrongly matches a group that is repeated possessively.

Importing this makes any Python refuse such a pattern of the app's. An atomic group is safe.
"""

import re
import traceback

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")
_compile = re._compiler.compile


def _checked(pattern, flags=0):
    callers = (frame.f_globals["__name__"] for frame, _ in traceback.walk_stack(None))
    if isinstance(pattern, str) and POSSESSIVE_GROUP.search(pattern):
        caller = next(name for name in callers if name not in ("re", __name__))
        assert not caller.startswith("app."), f"{pattern} repeats a group possessively"
    return _compile(pattern, flags)


re._compiler.compile = _checked
