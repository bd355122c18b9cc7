"""A grid's picture on the home page: its part 1 beam."""

from app.kind import Thumbnail
from app.mirrors.beam import trace
from app.mirrors.drawing import draw
from app.mirrors.grid import PART_ONE, Grid
from app.mirrors.layers import by_arrival
from app.mirrors.picture import Picture


def thumbnail(grid: Grid) -> Thumbnail:
    beam = trace(grid, PART_ONE)
    picture = Picture(grid, PART_ONE, beam, by_arrival(grid, beam))
    return Thumbnail("mirrors/picture.svg", {"drawing": draw(picture)})
