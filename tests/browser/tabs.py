"""Tabs that are used by one test after another, since opening a tab costs more than most tests do."""

from contextlib import ExitStack

DESKTOP = {"width": 1440, "height": 900}
USUAL_OPTIONS = {
    "viewport": DESKTOP,
    "timezone_id": "UTC",
    "permissions": ["clipboard-read", "clipboard-write"],
    "service_workers": "block",  # A service worker would answer the requests that tests hold or break.
}
# Chromium logs every refusal and lost connection, even those that a test asks for.
LOST_CONNECTION = ("Failed to load", "to fetch", "unknown error occurred when fetching the script")
BLANK_PAGE = "/healthz"  # It has the site's origin, and runs no script.


class Tab:
    """A browser context with one page. It records the errors in its console."""

    def __init__(self, browser, address, options):
        self.options, self.errors = options, []
        self.context = browser.new_context(base_url=address, **USUAL_OPTIONS | options)
        self.context.on("console", self._record_if_error)
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self._open_page()

    def take_errors(self):
        errors, self.errors = self.errors, []
        return errors

    def reset(self):
        """Undo all that a test did, so that only the browser's cache is left."""
        self.context.set_offline(False)
        if self.page.is_closed():
            self._open_page()
        for page in self.context.pages:
            if page != self.page:
                page.close()
        self.page.goto(BLANK_PAGE)
        self.page.unroute_all(behavior="ignoreErrors")
        self._undo.close()
        while self._held_keys:
            self.page.keyboard.up(self._held_keys.pop())
        self.page.emulate_media(reduced_motion="no-preference", color_scheme="light")
        self.page.mouse.move(-1, -1)
        self.context.clear_cookies()
        start_afresh(self.page, "localStorage", "sessionStorage")

    def _open_page(self):
        """Open a page that records how to undo each call whose effect would last into the next test."""
        self.page = page = self.context.new_page()
        self._undo = undo = ExitStack()
        _after(page, "add_init_script", lambda script, *_: undo.push(script))
        _after(page, "on", lambda _, *listening: undo.callback(page.remove_listener, *listening))
        self._held_keys = set()
        _after(page.keyboard, "down", lambda _, key: self._held_keys.add(key))

    def _record_if_error(self, message):
        if message.type != "error":
            return
        url = message.location["url"]
        is_missing_file = "/static/" in url and "responded with a status" in message.text
        if is_missing_file or not any(words in message.text for words in LOST_CONNECTION):
            self.errors.append(f"{message.text} ({url})")


def start_afresh(page, *storages):
    """Clear these storages and the history. Unlike `evaluate`, this injects none of Playwright's scripts."""
    session = page.context.new_cdp_session(page)
    for storage in storages:
        session.send("Runtime.evaluate", {"expression": f"{storage}.clear()"})
    session.send("Page.resetNavigationHistory")
    session.detach()


def _after(owner, name, follow_up):
    """Make a method pass its result and its positional arguments to `follow_up`."""
    method = getattr(owner, name)

    def wrapper(*arguments, **options):
        result = method(*arguments, **options)
        follow_up(result, *arguments)
        return result

    setattr(owner, name, wrapper)
