"""What `gridlight test` finds in one of the programs."""

import io
import json
from contextlib import chdir, redirect_stdout

from app.cli import main
from tests.mirrors.programs import FILE
from tests.samples import DAY_16


def finding_for(program, folder, with_own=True):
    """The JSON, with the exit status. Some programs have the example as their own grid, and some none."""
    program.put_in(folder)
    if with_own and (program.reads == FILE or program.verdict == "right"):
        (folder / "input.txt").write_text(DAY_16)
    with chdir(folder), redirect_stdout(io.StringIO()) as out:
        status = main(["test", "--json", "--", *program.command])
    return json.loads(out.getvalue() or "{}") | {"status": status}
