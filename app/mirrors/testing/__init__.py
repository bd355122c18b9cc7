"""`gridlight test -- COMMAND`: find a small grid on which someone's day 16 program goes wrong.

A *run* is the program's process on one grid, in a *scratch* copy of its folder. A *slot* is a place in its
output that holds a number, and two of the slots are its answers. An *outcome* is a run, judged.

    command.py    from the options to the exit status
    meeting.py    the first runs: does it start, which slots are its answers, is it fixed to one size
    search.py     climbs the ladder of grids.py, and shrinks the first fault
    suspects.py   runs the grids that tell the known mistakes apart
    bench.py      runs and judges one grid, within the time
    report.py     the finding, as text or JSON

This file is all that `--help` imports.
"""

from argparse import REMAINDER, ArgumentParser

from app.kind import Command, OnDemand

USUAL_INPUT = "input.txt"


def _add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [--input FILE] [--part 1|2] [--json] -- COMMAND ..."
    parser.description = (
        "Run your day 16 program on test grids, and show a small one that it gets wrong. It runs in a "
        "scratch copy of this folder, where each grid replaces the input file. The grid is on standard "
        "input too."
    )
    parser.epilog = "Exits with 0 if it finds no fault, 1 if it finds one, and 2 if it cannot test."
    parser.add_argument("--input", metavar="FILE", help=f"the file with your grid (default: {USUAL_INPUT})")
    parser.add_argument("--part", type=int, choices=(1, 2), help="judge only this part")
    parser.add_argument("--json", action="store_true", help="print the finding as JSON")
    parser.add_argument(
        "words", nargs=REMAINDER, metavar="COMMAND", help="what runs your program; {} is the grid's path"
    )


TEST = Command(
    "test",
    "find the bug in a day 16 program",
    _add_arguments,
    lambda options, settings: OnDemand("app.mirrors.testing.command").run(options, settings),
)
