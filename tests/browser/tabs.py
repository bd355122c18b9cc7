"""Tabs that outlive their tests, since a new one costs more than most tests do."""

from unittest.mock import Mock

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
NO_WORKER = {"service_workers": "block"}  # it would answer for the routes that tests hold or break
# Chromium logs every refusal and lost connection, even those that a test asks for.
LOST_CONNECTION = ("Failed to load", "to fetch", "unknown error occurred when fetching the script")


class Tab:
    """A browser context with one page, which notes the errors in its console."""

    def __init__(self, browser, address, options):
        self.options, self.errors = options, []
        self.context = browser.new_context(base_url=address, **DESKTOP | NO_WORKER | options)
        self.context.on("console", self._logged)
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.context.on("response", self._answered)
        self._open()

    def leave(self):
        """Stop all that the test began, and return its errors."""
        is_spoilt = any(spy.called for spy in self._lasting)
        for page in self.context.pages:
            if is_spoilt or page != self.page:
                page.close()
        self.context.set_offline(False)
        if not self.page.is_closed():
            self.page.goto("/healthz")
            self.page.unroute_all(behavior="ignoreErrors")
        errors, self.errors = self.errors, []
        return errors

    def reset(self):
        """Keep nothing of the last test but the cache."""
        if self.page.is_closed():
            self._open()
            self.page.goto("/healthz")
        self.page.mouse.move(-1, -1)
        self.context.clear_cookies()
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self._session.send("Page.resetNavigationHistory")

    def _open(self):
        self.page = page = self.context.new_page()
        self._session = self.context.new_cdp_session(page)
        # What these do would last into the next test, so that gets another page.
        self._lasting = [
            *(_spy(page, name) for name in ("add_init_script", "emulate_media", "set_viewport_size", "on")),
            _spy(page.keyboard, "down"),
            _spy(page.mouse, "down"),
        ]

    def _logged(self, message):
        if message.type == "error" and not any(words in message.text for words in LOST_CONNECTION):
            self.errors.append(message.text)

    def _answered(self, reply):
        if "/static/" in reply.url and reply.status >= 400:
            self.errors.append(reply.url)


def _spy(owner, name):
    setattr(owner, name, spy := Mock(wraps=getattr(owner, name)))
    return spy
