"""What the search finds in one of the programs. Some have the example as their own grid, and some none."""

import io
import json
from contextlib import chdir, redirect_stdout

from app.cli import main
from tests.mirrors.programs import FILE, warm
from tests.samples import DAY_16


def own_input_of(program):
    return DAY_16 if program.reads == FILE or program.verdict == "right" else None


def finding_for(program, folder, with_own=True):
    """Return the JSON of `gridlight test`, with its exit status."""
    program.put_in(folder)
    if with_own and own_input_of(program):
        (folder / "input.txt").write_text(own_input_of(program))
    with chdir(folder), redirect_stdout(io.StringIO()) as out:
        status = main(["test", "--json", "--fix-seconds", "0", "--", *program.command])
    return json.loads(out.getvalue() or "{}") | {"status": status}


def warm_finding_for(program, folder, with_own=True):
    """Return the Finding of a search in a warm interpreter."""
    program.put_in(folder)
    own = own_input_of(program) if with_own else None
    # A run that never ends need not be waited for at full length.
    return warm.search(folder / program.name, own, patience=0.2 if program.verdict == "hangs" else 1)


def summary(finding):
    """Return a Finding as the keys that the page shares with `gridlight test --json`."""
    return {
        "verdict": finding.verdict,
        "grid": finding.fault and finding.fault.grid.text.split(),
        "mistakes": [mistake.said for mistake in finding.mistakes],
    }
