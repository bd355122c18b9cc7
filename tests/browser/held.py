"""Holding a page's requests back, so that a test decides when each goes on and how it ends."""

from tests.throwaway import eventually


def hold_requests(page, pattern, **options):
    """Return a function that waits for the next request that matches, and returns its route."""
    held = []
    page.route(pattern, lambda route: held.append(route), **options)
    return lambda: next_of(page, held)


def next_of(page, held):
    """Wait until a route has been put in the list, and take it out."""

    def has_come():
        page.evaluate("0")  # Playwright hands a route over only during a call.
        return held

    return eventually(has_come).pop(0)
