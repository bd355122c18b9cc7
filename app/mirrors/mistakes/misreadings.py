"""Mistakes that come to the same as following the rules on another grid."""

from app.mirrors.grid import Grid


def swapped_mirrors(grid: Grid) -> Grid:
    return Grid(grid.text.translate(str.maketrans("/\\", "\\/")))


def swapped_splitters(grid: Grid) -> Grid:
    return Grid(grid.text.translate(str.maketrans("|-", "-|")))


def transposed(grid: Grid) -> Grid:
    return Grid.from_tiles(grid.tiles.T)


def extra_column(grid: Grid) -> Grid:
    return Grid(grid.text.replace("\n", ".\n"))


def extra_row(grid: Grid) -> Grid:
    return Grid(grid.text + "." * grid.columns + "\n")


def extra_row_and_column(grid: Grid) -> Grid:
    return extra_row(extra_column(grid))


def halved(grid: Grid) -> Grid:
    """Each \\\\ becomes one mirror, and the row is filled up with empty tiles."""
    return Grid(
        "".join(row.replace("\\\\", "\\").ljust(grid.columns, ".") + "\n" for row in grid.text.split())
    )
