import pytest
from playwright.sync_api import expect

from tests.programs import chromium_options
from tests.servers import post_puzzle, serving

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | chromium_options()


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    with serving(f"sqlite:///{tmp_path_factory.mktemp('browser')}/store.db") as (address, _):
        yield address


@pytest.fixture
def new_page(browser, address):
    """Pages in fresh browser contexts. An error in any console fails the test."""
    contexts, errors = [], []

    def logged(message):
        # Chromium logs every refusal and lost connection, even those that a test asks for.
        if message.type == "error" and not any(
            word in message.text for word in ("Failed to load", "to fetch")
        ):
            errors.append(message.text)

    def make(**options):
        contexts.append(
            browser.new_context(base_url=address, **{"viewport": {"width": 1440, "height": 900}} | options)
        )
        context = contexts[-1]
        context.on("console", logged)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on(
            "response",
            lambda reply: "/static/" in reply.url and reply.status >= 400 and errors.append(reply.url),
        )
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page(permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture
def no_script(new_page):
    return new_page(java_script_enabled=False)


@pytest.fixture
def link_to(address):
    return lambda text: post_puzzle(address, text)
