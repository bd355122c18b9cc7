import itertools

from app.kinds import EXAMPLES

# The published example of Advent of Code 2023, day 16: 46 for part 1, and 51 from top-4.
DAY_16 = EXAMPLES["day-16"].text
FULL_SIZE = EXAMPLES["full-size"].text

GOGEN_GRID = "W.V.X\n.....\nC.T.R\n.....\nJ.Y.P\n"
GOGEN_WORDS = "FABLE\nHERB\nJIG\nLATEX\nMOULDING\nOVERLAYING\nPADS\nQUOTA\nSOCK\nSTINGY\nWOKS\n"
GOGEN = f"{GOGEN_GRID}\n{GOGEN_WORDS}"
GOGEN_SOLUTION = "WMVQXKOUEHCSTLRNIDABJGYFP"

_OTHER = "F.H.V\n.....\nT.D.G\n.....\nC.N.B\n\nBUGS\nDAMSEL\nFOWL\nHOLDERS\nINK\nJOY\nMIX\nPLODS\nQUA\nREV\n"
THREE_SOLUTIONS = _OTHER + "SANITY\n"
MISTYPED = _OTHER + "SAINTY\nWICK\n"
SLIPPED = GOGEN.replace("STINGY", "STIGNY")  # it has one solution, which is not GOGEN's
WIDE_OPEN = "A....\n.....\n.....\n.....\n.....\n\nCAT\n"

PARTIAL = {"HX-Request": "true", "HX-Request-Type": "partial"}

# Neighbourhoods alone do not finish this one.
STALLS = (
    "G.Y.D\n.....\nQ.V.H\n.....\nJ.X.K\n\n"
    "DECOYING\nFLASHED\nJUT\nLAMB\nLAPSE\nLAX\nQUASHED\nTALK\nTOWS\nVIRTUAL\n"
)
_heavy_grids = itertools.count()


def unscanned_heavy():
    """Return a grid with so many splitters that part 2 comes after its page: 219, from right-3.

    Part 1 is 111. A server gives a remembered part 2 at once, so each grid has its own last row.
    """
    rows = [("---\\" if row == 2 else "----") + "-" * 107 for row in range(110)]
    last = f"{next(_heavy_grids):0111b}".replace("0", "-").replace("1", ".")
    return "\n".join([*rows, last, ""])
