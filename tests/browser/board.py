def tile_centre(page, row, column):
    """Where a tile, counted from 1, is on the screen."""
    script = """([x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(document.getElementById("stage").getScreenCTM());
        return [point.x, point.y];
    }"""
    return page.evaluate(script, [column - 0.5, row - 0.5])
