"""Styles for the benchmark alone. Tuning the reader on them would make its accuracy figure meaningless."""

from dataclasses import replace

from tests.gogen.drawn.style import PIXEL, Style

TYPEFACES = ("istok-web", "crimson-text", "arvo", "fjalla-one", "courier-prime")
RULES = "Use every letter except Z. You must be able to spell out all the words shown by following the lines."
PRIZE = "Solve the puzzle, then send us the letters in the shaded cells. Entries close at midnight on Friday."
SHORT = "Each letter appears once. Consecutive letters of a word must touch, even at a corner."
DOTS = replace(PIXEL, typeface="doto", size=10, leading=1.3)

# fmt: off
PRESETS = [
    ("photo", Style(stretch=1.25, cell=0.6, prizes=(3, 11, 18), title="PRIZE GOGEN", rules=PRIZE, columns=4,
                    size=25, frame=True)),
    ("screen", Style(shape="rounded", cell=0.62, givens="dark", ink="#1d3557", side="left", columns=1,
                     title="Gogen of the day", pitch=80, size=24, line=3)),
    ("photo", Style(shape="table", givens="dark", line=3, pitch=80, side="right", columns=2, remaining=True,
                    heading="CLUES", rules=SHORT)),
    ("small", replace(DOTS, cell=0.66, givens="grey")),
    ("photo", Style(cell=0.72, givens="dark", side="left", columns=1, case="lower", size=30, title="Gogen",
                    rules=RULES)),
    ("pdf", Style(shape="square", cell=0.58, pitch=110, side="right", columns=1, title="Puzzle 27",
                  rules=RULES, solution="other", solution_side="below", solution_scale=0.5)),
    ("photo", Style(shape="rounded", links=4, cell=0.72, stretch=1.1, givens="grey", side="above",
                    heading="Today's words", centred=True, remaining=True)),
    ("screen", Style(paper="#202124", ink="#f1f3f4", givens="dark", cell=0.7, columns=2, case="lower",
                     pitch=110, size=34, centred=True, title="Gogen", remaining=True)),
    ("photo", Style(shape="octagon", links=0, cell=0.94, letter=0.4, prizes=(7, 16), columns=2, bold=True,
                    title="GOGEN No. 1,306", solution="other", solution_side="left")),
    ("screen", Style(shape="hexagon", cell=0.76, letter=0.38, stretch=1.12, givens="grey", paper="#fdf6e3",
                     side="right", columns=2, case="title", pitch=66, size=19, line=1, rules=SHORT)),
    ("photo", Style(shape="square", links=0, cell=0.84, line=1, columns=4, case="lower", title="Coffee break",
                    rules=SHORT, centred=True, frame=True)),
    ("small", replace(DOTS, shape="table", ink="#202060", side="left")),
    ("photo", Style(stretch=1.18, cell=0.7, line=3, givens="grey", bold=True, leading=1.2, solution="own",
                    solution_scale=0.7, title="GOGEN")),
    ("screen", Style(shape="diamond", links=0, cell=0.8, letter=0.3, side="above", columns=4, pitch=96,
                     size=23, heading="Spell these", remaining=True, centred=True)),
    ("photo", Style(shape="hexagon", links=4, cell=0.8, letter=0.38, givens="dark", side="right", columns=1,
                    leading=1.25, title="Letter grid", frame=True)),
    ("pdf", Style(stretch=1.22, cell=0.62, givens="grey", pitch=130, size=34, case="lower", title="GOGEN",
                  heading="The words", rules=RULES, remaining=True)),
    ("photo", Style(links=0, cell=0.86, letter=0.4, pitch=78, side="left", columns=2, case="title", size=26,
                    heading="WORDS TO FIND", prizes=(1, 8, 17, 23), rules=PRIZE)),
]
# fmt: on
