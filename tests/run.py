"""The whole test command: get what is lacking, then run the linters and pytest. Arguments go to pytest."""

import subprocess
import sys

from programs import ESLINT, LINT_IMPORTS, ROOT, ensure_chromium, ensure_eslint, missing_services

MODULE = [sys.executable, "-m"]
CHECKS = {
    "ruff check": [*MODULE, "ruff", "check"],
    "ruff format": [*MODULE, "ruff", "format", "--check"],
    "mypy": [*MODULE, "mypy"],
    "import-linter": LINT_IMPORTS,
    "ESLint": ESLINT,
    "pytest": [*MODULE, "pytest", *sys.argv[1:]],
}


def main():
    if not ensure_chromium():
        return "No browser could be installed. Put Chromium on PATH, and run this again."
    if not ensure_eslint():
        return "ESLint could not be installed from npm."
    for package in missing_services():
        print(f"{package} is not installed, and only root can install it: its tests will be skipped.")
    failed = [name for name, command in CHECKS.items() if subprocess.run(command, cwd=ROOT).returncode]
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
