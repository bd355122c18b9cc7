"""Finding and touching things on a mirror grid's board."""

from functools import partial


def tile_centre(page, row, column):
    """Return where a tile is on the screen. Rows and columns count from 1."""
    script = """([x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(document.getElementById("stage").getScreenCTM());
        return [point.x, point.y];
    }"""
    return page.evaluate(script, [column - 0.5, row - 0.5])


def expect_in_sight(page, *selectors):
    """Wait until each element is wholly on the screen, with nothing over it."""
    script = """(selector) => {
        const element = document.querySelector(selector);
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const isOnTop = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
        return top >= 0 && bottom <= innerHeight + 1 && [top + 3, bottom - 3].every(isOnTop);
    }"""
    for selector in selectors:
        page.wait_for_function(script, arg=selector, timeout=15_000)


def slide(page, points, lift=True):
    """Slide one finger through these points. If it is not lifted, return the function that lifts it."""
    session = page.context.new_cdp_session(page)
    for at, (x, y) in enumerate(points):
        touch = {"type": "touchMove" if at else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    end = partial(session.send, "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return end() if lift else end
