import uuid

import pytest
import sqlalchemy

from tests.postgres import throwaway_postgres
from tests.programs import postgres_folder


@pytest.fixture(scope="session")
def postgres():
    if not postgres_folder():
        pytest.skip("PostgreSQL is not installed")
    with throwaway_postgres() as url_of:
        yield url_of


def _engine(url, **options):
    return sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool, **options)


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    """Give the URL of an empty database."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/empty.db"
    url_of, name = request.getfixturevalue("postgres"), f"test_{uuid.uuid4().hex}"
    with _engine(url_of("postgres"), isolation_level="AUTOCOMMIT").connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    return url_of(name)


@pytest.fixture
def database(url):
    """Give a connection to the database that does not go through the app."""
    with _engine(url, isolation_level="AUTOCOMMIT").connect() as connection:
        yield connection
