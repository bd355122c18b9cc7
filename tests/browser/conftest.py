import sys

import pytest
from playwright.sync_api import expect

from tests.browser.programs import PAGE
from tests.browser.tabs import Tab
from tests.programs import chromium_options
from tests.servers import post_puzzle, serving

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# The real command, but a picture that several tests send is read once.
REMEMBERING = [
    sys.executable,
    "-c",
    "import functools, app.cli; from app.picture_reader.worker import WORKER;"
    "WORKER._ask = functools.cache(WORKER._ask); app.cli.main()",
]

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | chromium_options()


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    with serving(f"sqlite:///{tmp_path_factory.mktemp('browser')}/store.db", REMEMBERING) as (address, _):
        yield address


@pytest.fixture(scope="session")
def idle_tabs(browser):
    yield (tabs := [])
    for tab in tabs:
        tab.context.close()


@pytest.fixture
def new_page(browser, address, idle_tabs):
    """Unrelated pages, with no history and nothing stored. An error in any console fails the test."""
    taken = []

    def take(**options):
        if tab := next((each for each in idle_tabs if each.options == options), None):
            idle_tabs.remove(tab)
            tab.reset()
        taken.append(tab or Tab(browser, address, options))
        return taken[-1].page

    yield take
    errors = [error for tab in taken for error in tab.leave()]
    idle_tabs.extend(taken)
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page(permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture(scope="module")
def program_tab(browser, address):
    tab = Tab(browser, address, {})
    tab.page.goto(PAGE)
    yield tab
    tab.context.close()


@pytest.fixture
def shared(program_tab):
    """The page that tests a program. Python takes seconds to start, so a module's tests share one."""
    yield program_tab.page
    while (added := program_tab.page.locator("#helper-list button")).count():
        added.first.click()
    errors, program_tab.errors = program_tab.errors, []
    assert errors == []


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture
def no_script(new_page):
    return new_page(java_script_enabled=False)


@pytest.fixture
def link_to(address):
    return lambda text: post_puzzle(address, text)
