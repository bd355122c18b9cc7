"""How a puzzle is printed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    typeface: str = "lato"  # the name of a @fontsource package
    bold: bool = False  # the words; givens are always bold where the typeface can be
    pixel: bool = False  # nothing is anti-aliased
    paper: str | None = "white"  # None is transparent
    ink: str = "black"

    grid: bool = True
    shape: str = "circle"  # square, table, rounded, hexagon, octagon or diamond
    links: int = 8  # 0, 4 or 8 neighbours
    pitch: int = 90  # pixels from one column to the next
    stretch: float = 1.0  # how much further apart the rows are
    cell: float = 0.66  # a cell's width, as a share of the pitch
    line: int = 2
    letter: float = 0.45  # a capital's height, as a share of the cell's width
    givens: str = "light"  # grey or dark
    prizes: tuple[int, ...] = ()  # cells that are grey if they are empty
    pencilled: str = ""  # a board, whose letters are written in grey in the empty cells

    words: bool = True
    side: str = "below"  # above, left or right
    columns: int = 3
    case: str = "upper"  # lower or title
    size: int = 28  # of the words, in pixels to the em
    leading: float = 1.4
    centred: bool = False

    title: str = ""
    rules: str = ""
    heading: str = ""
    remaining: bool = False
    frame: bool = False
    solution: str = ""  # "own" or "other"
    solution_side: str = "right"  # left or below
    solution_scale: float = 0.6
    turn: int = 0  # quarter turns anticlockwise


# Small, transparent and in a 6×9 bitmap font, as a daily site has it.
PIXEL = Style(
    typeface="anonymous-pro",
    pixel=True,
    paper=None,
    pitch=32,
    cell=0.7,
    line=1,
    columns=2,
    size=11,
    leading=1.2,
)
