"""`gridlight test -- COMMAND`: the search, run on a program in a scratch copy of its folder.

    command.py    goes from the options to the exit status
    inputs.py     finds which of the user's files is the grid, and restores any that a program changes
    program.py    runs the program on a grid, using scratch.py for the copy and process.py for the process
    confinement/  keeps a run off the network, and its writes in the copy
    mender.py     then runs the mender in the copy, if the program is Python
    report.py     shows the progress, and the finding as text or JSON

`--help` imports only this file.
"""

from argparse import REMAINDER, ArgumentParser, ArgumentTypeError
from functools import partial
from pathlib import Path

from app.kind import Command, OnDemand

USUAL_INPUT = "input.txt"
FIX_SECONDS = 30
STAND_INS = Path(__file__).with_name("stand_ins")


def _seconds(text: str, least: int = 1) -> int:
    if not (text.isdecimal() and len(text) <= 6 and int(text) >= least):
        raise ArgumentTypeError(f"use a whole number from {least} to 999999")
    return int(text)


def _add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION ...] -- COMMAND ..."
    parser.description = (
        "Run your day 16 program on test grids, and show a small one that it gets wrong. For Python, "
        "it then looks for a fix, and never changes your files. The program runs in a "
        "scratch copy of this folder, where each grid replaces your input file. The grid is on standard "
        "input too. It has no network, and can write only in the copy."
    )
    parser.epilog = "Exits with 0 if it finds no fault, 1 if it finds one, and 2 if it cannot test."
    parser.add_argument("--input", metavar="FILE", help="the file with your grid, if the wrong one is found")
    parser.add_argument("--part", type=int, choices=(1, 2), help="judge only this part")
    parser.add_argument(
        "--seconds", type=_seconds, default=60, help="search for about this long (default: 60)"
    )
    parser.add_argument(
        "--fix-seconds",
        type=partial(_seconds, least=0),
        default=FIX_SECONDS,
        metavar="SECONDS",
        help=f"then look this long for a fix to a Python program (default: {FIX_SECONDS})",
    )
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument("--json", action="store_true", help="print the finding as JSON")
    forms.add_argument("--diff", action="store_true", help="print only the fix, for git apply")
    parser.add_argument("--open", action="store_true", help="show the failing grid in your browser")
    parser.add_argument("--trust", action="store_true", help="let it use the network and write anywhere")
    parser.add_argument(
        "words", nargs=REMAINDER, metavar="COMMAND", help="what runs your program; {} is the grid's path"
    )


TEST = Command(
    "test",
    "find the bug in a day 16 program",
    _add_arguments,
    lambda *arguments: OnDemand("app.mirrors.tester.terminal.command").run(*arguments),
)
