import sys
from functools import cache

import pytest
from playwright.sync_api import expect

from tests.browser.programs import PAGE
from tests.browser.tabs import DESKTOP, Tab
from tests.programs import chromium_options
from tests.servers import post_puzzle, serving

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# This is the real command, except that a picture which several tests send is read only once.
REMEMBERING = [
    sys.executable,
    "-c",
    "import functools, app.cli; from app.picture_reader.worker import WORKER;"
    "WORKER._ask = functools.cache(WORKER._ask); app.cli.main()",
]
# With these off, Chromium keeps its frame and process from page to page, so a load costs much less.
COSTLY_FEATURES = "RenderDocument,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess"
# Chromium obeys only its last --disable-features, so ours has to repeat those that Playwright turns off.
PLAYWRIGHTS_FEATURES = (
    "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,BackForwardCache,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PaintHolding,PreconnectToSearch,ThirdPartyStoragePartitioning"
)
THRIFTY_FLAGS = [
    f"--disable-features={COSTLY_FEATURES},{PLAYWRIGHTS_FEATURES}",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    "--in-process-gpu",
]

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    options = chromium_options()
    return browser_type_launch_args | options | {"args": options["args"] + THRIFTY_FLAGS}


@pytest.fixture(scope="session")
def database_url(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('browser')}/store.db"


@pytest.fixture(scope="session")
def address(database_url):
    with serving(database_url, REMEMBERING) as (address, _):
        yield address


@pytest.fixture(scope="session")
def idle_tabs(browser):
    tabs = []
    yield tabs
    for tab in tabs:
        tab.context.close()


@pytest.fixture
def new_page(browser, address, idle_tabs):
    """Give unrelated pages, with no history and nothing stored. An error in any console fails the test."""
    taken = []

    def take(viewport=DESKTOP, **options):
        tab = next((tab for tab in idle_tabs if tab.options == options), None)
        if tab:
            idle_tabs.remove(tab)
        else:
            tab = Tab(browser, address, options)
        taken.append(tab)
        if tab.page.viewport_size != viewport:
            tab.page.set_viewport_size(viewport)
        return tab.page

    yield take
    for tab in taken:
        tab.reset()
    idle_tabs.extend(taken)
    assert [error for tab in taken for error in tab.take_errors()] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture
def no_script(new_page):
    return new_page(java_script_enabled=False)


@pytest.fixture(scope="session")
def program_tab(browser, address):
    tab = Tab(browser, address, {"reduced_motion": "reduce"})
    tab.page.goto(PAGE)
    yield tab
    tab.context.close()


@pytest.fixture
def shared(program_tab):
    """Give the page that tests a program. Python takes seconds to start, so all tests share one page."""
    page = program_tab.page
    yield page
    while (remove_buttons := page.locator("#helper-list button")).count():
        remove_buttons.first.click()
    page.evaluate("document.getElementById('source').dataset.suspect = ''")
    page.evaluate("document.getElementById('language').value = ''")
    assert program_tab.take_errors() == []


@pytest.fixture(scope="session")
def link_to(address):
    return cache(lambda text: post_puzzle(address, text))
