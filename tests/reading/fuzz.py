"""A coverage-guided fuzzer for the readers. It also reports any input that takes 2 s. CI does not run it.

uv run --with atheris python -m tests.reading.fuzz -max_total_time=300
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["app"]):
    import app.gogen.parse
    import app.mirrors.parse  # noqa: F401 (the kinds would import these too late to be instrumented)
    from tests.reading.test_any_input import FORMS, check

with tempfile.TemporaryDirectory() as corpus:
    for number, form in enumerate(FORMS):
        Path(corpus, str(number)).write_bytes(form if isinstance(form, bytes) else form.encode())
    atheris.Setup([*sys.argv, "-max_len=4000", "-timeout=2", corpus], check)
    atheris.Fuzz()
