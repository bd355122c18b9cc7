"""The whole test command: get what is lacking, then run pytest and the linters. Arguments go to pytest.

With --quick it runs only the tests that need no browser, server or other program, on fewer examples.
With --types it only checks the JavaScript's types.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from programs import (
    ESLINT,
    LINT_IMPORTS,
    PRETTIER,
    ROOT,
    ensure_chromium,
    ensure_npm_packages,
    missing_services,
    type_errors,
)

MODULE = [sys.executable, "-m"]
PYTEST = [*MODULE, "pytest"]
WORKERS = min((os.cpu_count() or 1) + 1, 8)  # One is spare, since many tests wait for a server.
QUICK = ["--numprocesses=auto", "-m", "not subprocess", "--ignore=tests/browser"]
LINTERS = {
    "ruff check": [*MODULE, "ruff", "check"],
    "ruff format": [*MODULE, "ruff", "format", "--check"],
    "mypy": [*MODULE, "mypy"],
    "import-linter": LINT_IMPORTS,
    "ESLint": ESLINT,
    "Prettier": PRETTIER,
    "tsc": [sys.executable, __file__, "--types"],
}


def lint(command):
    return subprocess.run(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def failed_checks(pytest_arguments):
    """Run the linters beside pytest, print their output last, and return the names of the failures."""
    with ThreadPoolExecutor(1) as pool:
        linted = pool.map(lint, LINTERS.values())
        tested = subprocess.run([*PYTEST, f"--numprocesses={WORKERS}", *pytest_arguments], cwd=ROOT)
        results = dict(zip(LINTERS, linted, strict=True))
    for name, result in results.items():
        print(f"{name}: {result.stdout.strip() or 'no output'}")
    return [name for name, result in (results | {"pytest": tested}).items() if result.returncode]


def main(arguments):
    # Dozens of servers start, and without saved bytecode each would compile the app again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each core has a worker already.
    if "--quick" in arguments:
        arguments.remove("--quick")
        os.environ["QUICK_TESTS"] = "1"
        return subprocess.run([*PYTEST, *QUICK, *arguments], cwd=ROOT).returncode
    if not ensure_npm_packages():
        return "ESLint, Prettier and TypeScript could not be installed from npm."
    if "--types" in arguments:
        return "\n".join(type_errors()) or 0
    if not ensure_chromium():
        return "No browser could be installed. Put Chromium on PATH, and run this again."
    for package in missing_services():
        print(f"{package} is not installed, and only root can install it: its tests will be skipped.")
    failed = failed_checks(arguments)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
