"""The whole test command: get what is lacking, then run ruff, mypy and pytest. Arguments go to pytest."""

import subprocess
import sys
from pathlib import Path

from programs import ensure_chromium, ensure_postgres

CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["pytest", *sys.argv[1:]]]


def main():
    if not ensure_chromium():
        return "No browser could be installed. Put Chromium on PATH, and run this again."
    if not ensure_postgres():
        print("PostgreSQL is not installed, and only root can install it: its tests will be skipped.")
    root = Path(__file__).parent.parent
    failed = [
        check for check in CHECKS if subprocess.run([sys.executable, "-m", *check], cwd=root).returncode
    ]
    return f"Failed: {', '.join(check[0] for check in failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
