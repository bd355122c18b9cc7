import os

import pytest
from hypothesis import HealthCheck, settings

from app.settings import Settings
from app.web import create_app
from app.web.services import services

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path):
    """No test may see the developer's settings, or touch their store."""
    for name in [name for name in os.environ if name.startswith("GRIDLIGHT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GRIDLIGHT_DATABASE_URL", f"sqlite:///{tmp_path / 'store.sqlite3'}")


@pytest.fixture
def make_app(tmp_path):
    apps = []

    def make(**changes):
        app = create_app(
            Settings(**{"database_url": os.environ["GRIDLIGHT_DATABASE_URL"], "rate_limit": "off", **changes})
        )
        app.testing = True
        apps.append(app)
        return app

    yield make
    for app in apps:
        services(app).store.close()


@pytest.fixture
def client(make_app):
    return make_app().test_client()


@pytest.fixture
def link_to(client):
    def store(text):
        reply = client.post("/puzzles", data={"text": text})
        assert reply.status_code == 303, reply.text
        return reply.location

    return store
