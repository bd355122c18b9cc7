"""A clean page: the grid, the words and whatever is printed round them."""

import math
import random
from dataclasses import replace

from PIL import Image, ImageDraw

from app.gogen.puzzle import BLANK, LETTERS, unplaced
from app.gogen.solve import solve
from tests.gogen.drawn.blocks import beside, joined, lines, paragraph
from tests.gogen.drawn.grid import grid
from tests.gogen.drawn.style import Style
from tests.gogen.drawn.typefaces import font

PLAIN = Style()
NEWS = (
    "The council met again on Tuesday to discuss the harbour wall, which has stood since the great storm.",
    "Forecasters expect a bright start, with showers spreading from the west by late afternoon.",
    "A spokesman said that the line would reopen in the spring, once the bridge had been inspected.",
    "The home side scored twice after the interval and now lie fourth in the table.",
    "Readers may write to the editor at the usual address, giving a daytime telephone number.",
)


def page(puzzle, style=PLAIN):
    """Draw the puzzle's page, as RGB, or as RGBA if the style has no paper."""
    gap = round(style.size * 1.1)
    cells = grid(puzzle.givens, style) if style.grid else None
    if style.remaining:
        letters = paragraph(" ".join(unplaced(puzzle.givens)), 5 * style.pitch, _face(style, 0.85), style)
        cells = joined([cells, letters], gap // 2, centred=True)
    words = _words(puzzle, style) if style.words and puzzle.words else None
    body = beside(cells, words, style.side, gap, style.centred)
    title = lines([style.title], _face(style, 1.7, True), style) if style.title else None
    width = body.width if body else 5 * style.pitch
    rules = paragraph(style.rules, width, _face(style, 0.7), style) if style.rules else None
    whole = joined([title, rules, body], gap * 2 // 3, centred=style.centred)
    if style.solution:
        whole = beside(whole, _solution(puzzle, style), style.solution_side, 2 * gap, centred=True)
    return _on_paper(whole, style).rotate(90 * style.turn, expand=True)


def prose(seed, style=PLAIN):
    """Draw a page of news with no puzzle."""
    chance = random.Random(seed)
    texts = [" ".join(chance.sample(NEWS, 4)) for _ in range(2)]
    columns = [paragraph(text, 13 * style.size, _face(style, 0.9), style) for text in texts]
    headline = lines(["Harbour plan delayed"], _face(style, 2, True), style)
    return _on_paper(joined([headline, joined(columns, style.size, across=True)], style.size), style)


def _face(style, scale=1, bold=False):
    if style.pixel:  # a bitmap font has one size and one weight
        return font(style.typeface, style.size)
    return font(style.typeface, round(style.size * scale), bold)


def _words(puzzle, style):
    words = [getattr(word, style.case)() for word in puzzle.words]
    face, rows = _face(style, bold=style.bold), math.ceil(len(words) / style.columns)
    columns = [lines(words[at : at + rows], face, style, style.centred) for at in range(0, len(words), rows)]
    heading = lines([style.heading], _face(style, bold=True), style) if style.heading else None
    block = joined(columns, round(style.size * (3 if style.pixel else 1.4)), across=True)
    return joined([heading, block], style.size // 2, centred=style.centred)


def _solution(puzzle, style):
    if style.solution == "own":
        caption = "Solution"
        # A puzzle that has no solution still gets a full grid.
        spare = iter(unplaced(puzzle.givens))
        found = solve(puzzle).solutions
        board = found[0] if found else "".join(next(spare) if at == BLANK else at for at in puzzle.givens)
    else:
        caption = "Yesterday's solution"
        board = "".join(random.Random(puzzle.text).sample(LETTERS, len(LETTERS)))
    pitch, line = round(style.pitch * style.solution_scale), round(style.line * style.solution_scale)
    small = replace(style, pitch=pitch, line=max(1, line), givens="light")
    label = lines([caption], _face(style, 0.75, True), style)
    return joined([label, grid(board, small)], style.size // 3, centred=True)


def _on_paper(block, style):
    block = block or Image.new("RGBA", (5 * style.pitch, 5 * style.pitch))
    margin = round(style.size * (0.6 if style.pixel else 1.6))
    size = (block.width + 2 * margin, block.height + 2 * margin)
    paper = Image.new("RGBA", size, style.paper or 0)
    paper.alpha_composite(block, (margin, margin))
    if style.frame:
        edge = margin // 3
        box = (edge, edge, paper.width - edge, paper.height - edge)
        ImageDraw.Draw(paper).rectangle(box, outline=style.ink, width=style.line)
    return paper.convert("RGB") if style.paper else paper
