"""The styles that the reader may be tuned on."""

from dataclasses import replace

from tests.gogen.drawn.style import PIXEL, Style

TYPEFACES = ("lato", "pt-serif", "pt-sans-narrow", "anonymous-pro")
RULES = "Place the remaining letters so that each word can be spelt by moving between neighbouring cells."
LONG_RULES = (
    "Fill the grid with the letters A to Y, once each. Every word in the list must be traced "
    "from letter to letter, across, down or diagonally. Nine letters are given."
)

# fmt: off
PRESETS = [
    ("photo", Style(stretch=1.15, givens="grey", title="GOGEN", rules=RULES, remaining=True)),
    ("screen", Style(shape="table", side="right", columns=1, case="lower", heading="Words")),
    ("photo", Style(shape="square", links=4, givens="dark", side="left", columns=2, title="Gogen")),
    ("small", PIXEL),
    ("photo", Style(prizes=(6, 13, 21), side="right", columns=1, title="Gogen 412", solution="other",
                    solution_side="below", frame=True)),
    ("pdf", Style(title="Gogen", rules=LONG_RULES, columns=4, remaining=True, centred=True, pitch=120)),
    ("photo", Style(shape="hexagon", links=0, cell=0.9, letter=0.38, side="above", columns=4, bold=True)),
    ("screen", Style(shape="rounded", links=0, cell=0.86, paper="#16181d", ink="#e6e6e6", givens="grey",
                     heading="Find these words", title="Daily Gogen", pitch=70, size=22)),
    ("photo", Style(shape="table", givens="grey", pitch=76, columns=2, case="lower", rules=LONG_RULES)),
    ("screen", Style(stretch=1.2, pitch=64, size=20, line=1, solution="own", solution_scale=1.0)),
    ("photo", Style(shape="octagon", cell=0.74, letter=0.4, givens="dark", remaining=True, centred=True)),
    ("small", replace(PIXEL, shape="square", cell=0.6, side="right")),
    ("photo", Style(shape="diamond", links=4, cell=0.7, letter=0.32, side="right", columns=2, case="title",
                    pitch=110, title="GOGEN", heading="Word list")),
]
# fmt: on
