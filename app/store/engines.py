"""Connecting to SQLite or PostgreSQL."""

import sqlalchemy as sql

LOCK_SECONDS = 2.5  # short of the deadline, so that a lock is reported as one
DEADLINE_SECONDS = 3

# Keepalives end a call to a host that has vanished, which would otherwise hold its place for hours.
POSTGRES_DEFAULTS = {
    "connect_timeout": str(DEADLINE_SECONDS),
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "20000",
}


def engine_for(url: sql.URL) -> sql.Engine:
    # Errors are logged, and the logs should not hold people's puzzles.
    if url.get_backend_name() == "sqlite":
        shared = {} if url.database not in (None, "", ":memory:") else {"pool_size": 1, "max_overflow": 0}
        options = {"timeout": LOCK_SECONDS, "check_same_thread": False}
        return sql.create_engine(
            url, connect_args=options, poolclass=sql.QueuePool, hide_parameters=True, **shared
        )
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise sql.exc.ArgumentError("the store must be SQLite or PostgreSQL")
    engine = sql.create_engine(
        url.set(drivername="postgresql+psycopg", query=POSTGRES_DEFAULTS | dict(url.query)),
        # A pooler may give each transaction another session, so nothing is kept in one.
        # In a SQL_ASCII database, psycopg would return bytes unless the client names an encoding.
        connect_args={"prepare_threshold": None, "client_encoding": "utf8"},
        pool_pre_ping=True,
        hide_parameters=True,
    )
    sql.event.listen(engine, "begin", _limit_waits)
    return engine


def _limit_waits(connection: sql.Connection) -> None:
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")
