import gc
import os
import sqlite3
import subprocess
from contextlib import closing, suppress
from dataclasses import replace
from uuid import uuid4

import pytest
import sqlalchemy
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from app import drawing
from app.cache import Cache
from app.files import own_files
from app.picture_reader.worker import WORKER
from app.settings import Settings
from app.store import open_store
from app.web import create_app
from app.web.services import services
from tests.examples import examples

settings.register_profile(
    "seeded",
    max_examples=examples(100),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
own_files()  # This runs git and remembers the answer. A quick test may not start a program.


@sqlalchemy.event.listens_for(sqlalchemy.Engine, "connect")
def _without_waiting_for_the_disk(connection, _):
    """Skip SQLite's syncs in this process. The tests that kill a server run the real command."""
    if isinstance(connection, sqlite3.Connection):
        with suppress(sqlite3.Error):  # Some tests' files are locked or damaged.
            connection.execute("PRAGMA synchronous = OFF")


def pytest_configure(config):
    gc.set_threshold(20_000)  # At the default of 700, garbage collection takes a tenth of the imports' time.
    # By default, xdist starts with the files that have most tests, which leaves a few slow ones for the end.
    # In the order of the folders, the slow browser tests come first and the quick web tests last.
    config.option.loadscopereorder = False


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        needs_postgres = "postgresql" in getattr(getattr(item, "callspec", None), "params", {}).values()
        if needs_postgres or item.path.parent.name == "browser":
            item.add_marker("subprocess")
        # A file's tests share its fixtures and caches, so one worker takes them all.
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition(".")[0]))


def pytest_collection_finish():
    gc.freeze()  # This keeps each full garbage collection from walking all that has been imported.


@pytest.fixture(autouse=True)
def _quick_unless_marked(request, monkeypatch):
    def refuse(self, command, *_, **__):
        pytest.fail(f"This test runs {command}, so it needs the subprocess mark.")

    if not request.node.get_closest_marker("subprocess"):
        monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
        # The server renders a PNG in another process. Rendering it in this one gives the same bytes.
        monkeypatch.setattr(drawing, "png", lambda svg: drawing.sprite(svg).fp.getvalue())


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path_factory):
    """No test may see the developer's settings, or touch their store."""
    for name in [name for name in os.environ if name.startswith("GRIDLIGHT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GRIDLIGHT_DATABASE_URL", f"sqlite:///{tmp_path_factory.getbasetemp()}/{uuid4()}.db")


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Share compiled templates between apps, so that each template is compiled once."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def make_app(compiled_templates):
    apps = []

    def make(**changes):
        app = create_app(
            Settings(**{"database_url": os.environ["GRIDLIGHT_DATABASE_URL"], "rate_limit": "off", **changes})
        )
        app.testing, app.jinja_env.bytecode_cache = True, compiled_templates
        apps.append(app)
        return app

    yield make
    for app in apps:
        services(app).store.close()


@pytest.fixture(scope="session")
def usual_app(compiled_templates):
    """Share one app, since its routes and templates take longer to load than most tests take to run."""
    app = create_app(Settings(database_url="sqlite://", rate_limit="off"))
    app.testing, app.jinja_env.bytecode_cache = True, compiled_templates
    return app


@pytest.fixture
def cache():
    return Cache(Settings.cache_bytes)


@pytest.fixture(scope="session")
def shared_cache():
    """A file that is not about caching may make this its `cache`, so that no test repeats another's work."""
    return Cache(Settings.cache_bytes)


@pytest.fixture
def client(usual_app, cache):
    settings = Settings(database_url=os.environ["GRIDLIGHT_DATABASE_URL"], rate_limit="off")
    with closing(open_store(settings)) as store:
        usual_app.extensions["gridlight"] = replace(services(usual_app), store=store, cache=cache)
        yield usual_app.test_client()


@pytest.fixture
def remembering_worker(monkeypatch, shared_cache):
    """Read each picture only once, however many tests send it."""
    ask = WORKER._ask
    monkeypatch.setattr(WORKER, "_ask", lambda job, seconds: shared_cache.get(job, lambda: ask(job, seconds)))


@pytest.fixture
def link_to(client):
    def store(text):
        reply = client.post("/puzzles", data={"text": text})
        assert reply.status_code == 303, reply.text
        return reply.location

    return store
