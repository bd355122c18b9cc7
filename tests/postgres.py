"""A real, throwaway PostgreSQL."""

import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.programs import is_root, postgres_folder


@contextmanager
def throwaway_postgres():
    """Yield a function from a database's name to its URL. It listens only on a socket in its own folder."""
    with tempfile.TemporaryDirectory(prefix="gridlight-pg-") as folder:
        user = "nobody" if is_root() else None  # PostgreSQL refuses to run as root
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [postgres_folder() / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--auth=trust", "--username=gridlight", "--no-sync", "--encoding=UTF8", "--locale=C")
        run("pg_ctl", "start", "--wait", "-l", f"{folder}/log", "-o", f"-c listen_addresses='' -k {folder}")
        try:
            yield lambda name: f"postgresql+psycopg://gridlight@/{name}?host={folder}"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def processes_of(database):
    """Return the process ids of the server that this connection leads to, and of all its sessions."""
    folder = Path(database.exec_driver_sql("SHOW data_directory").scalar())
    sessions = database.exec_driver_sql("SELECT pid FROM pg_stat_activity").scalars().all()
    return int((folder / "postmaster.pid").read_text().split()[0]), *sessions
