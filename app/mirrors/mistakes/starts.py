"""Mistakes that only part 2 shows: starts that are left out or misdirected, and what is kept between them."""

from collections.abc import Callable, Iterator
from itertools import product

from app.mirrors.grid import HEADING_FROM, HEADING_NAMES, SIDES, Grid, Start
from app.mirrors.mistakes import Mistake, Variation, mistake

UPRIGHT, SIDEWAYS = ("top", "bottom"), ("left", "right")
LOOPS = (
    ("top bottom", "left right"),
    ("left right", "top bottom"),
    ("top bottom left right",),
    ("left right top bottom",),
    ("top", "bottom", "left", "right"),
    ("left", "right", "top", "bottom"),
    ("top", "right", "bottom", "left"),
)
RANGES = "Look at the ends of the ranges in the loops over starts."
CORNERS = (
    "A corner tile has two starts, one for each of its outer sides. Look for an elif, or a set of tiles."
)


def in_order(grid: Grid, loops: tuple[str, ...]) -> list[Start]:
    return [
        Start(side, number + 1)
        for loop in loops
        for number in range(max(grid.rows, grid.columns))
        for side in loop.split()
        if number < grid.side_length(side)
    ]


def _is_last(grid: Grid, start: Start) -> bool:
    return start.number == grid.side_length(start.side)


def _skipping(sides: tuple[str, ...], which: Callable[[Grid, Start], bool] = lambda *_: True) -> Variation:
    return Variation(skips=lambda grid, start: start.side in sides and which(grid, start))


def leftovers() -> Iterator[Mistake]:
    yield mistake(
        "visited-kept",
        "Keeping the visited set between starts",
        "Make it anew for each start. Look for a global, a default argument or a cache.",
        *(
            Variation(keeps_visited=True, loops=loops, after_part_one=after, marks_revisits=marks)
            for loops, after, marks in product(LOOPS, (False, True), (False, True))
        ),
    )
    yield mistake(
        "energized-kept",
        "Keeping the energized tiles between starts",
        "Clear them for each start. Look for a global, or a shallow copy of a grid.",
        *(Variation(keeps_energized=True, loops=loops) for loops in LOOPS[:2]),
    )


def omissions() -> Iterator[Mistake]:
    for side in SIDES:
        look = "There are four sides. Look for a loop that is missing, or begins just outside the grid."
        yield mistake(f"no-{side}", f"Leaving out the starts on the {side} side", look, _skipping((side,)))
    for one, other in (UPRIGHT, SIDEWAYS, ("bottom", "right")):
        said, look = (
            f"Trying no starts on the {one} or the {other}",
            "There are four sides, and each needs a loop whose beams head into the grid.",
        )
        yield mistake(f"no-{one}-or-{other}", said, look, _skipping((one, other)))
    yield mistake("no-last-row", "Leaving out the last row's starts", RANGES, _skipping(SIDEWAYS, _is_last))
    yield mistake(
        "no-last-column", "Leaving out the last column's starts", RANGES, _skipping(UPRIGHT, _is_last)
    )
    said = "Leaving out the starts of both the last row and the last column"
    yield mistake("no-last-starts", said, RANGES, _skipping(SIDES, _is_last))
    said = "Leaving out the first start of each side"
    yield mistake("no-first-starts", said, RANGES, _skipping(SIDES, lambda _, start: start.number == 1))

    def is_corner(grid: Grid, start: Start) -> bool:
        return start.number == 1 or _is_last(grid, start)

    said = "Entering the corners only from the top and the bottom"
    yield mistake("corners-upright", said, CORNERS, _skipping(SIDEWAYS, is_corner))
    said = "Entering the corners only from the left and the right"
    yield mistake("corners-sideways", said, CORNERS, _skipping(UPRIGHT, is_corner))
    yield mistake("no-corners", "Leaving out the corners' starts", RANGES, _skipping(SIDES, is_corner))


def misdirections() -> Iterator[Mistake]:
    for side, right in HEADING_FROM.items():
        yield mistake(
            f"{side}-misdirected",
            f"Sending the {side} side's beams the wrong way",
            f"They should head {HEADING_NAMES[right]}. Look for a line that was copied from another side.",
            *(Variation(wrong_way=(side, heading)) for heading in range(4) if heading != right),
        )
