"""The gridlight command. Heavy modules are imported where they are needed, so that --help is instant."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from threading import Thread

from app.kinds import KINDS, read, read_picture
from app.picture_reader import format_of
from app.reading import decode
from app.settings import SettingError, Settings, size_in_words, variable_name
from app.text import Notes, PuzzleError, listed


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        settings = Settings.from_environment()
        if options.command == "solve":
            return _solve(options, settings)
        if options.command in ("list", "remove"):
            return _tend_store(options, settings)
        if options.command:
            return int(options.run(options, settings, partial(_show, options.of_kind, settings)))
        from app.web.server import serve

        serve(settings, options.host, options.port)
    except SettingError as error:
        return _fail(str(error))
    return 0


def _parser() -> argparse.ArgumentParser:
    settings = "".join(
        f"\n  {variable_name(field.name):30}{field.metadata['help']}" for field in fields(Settings)
    )
    puzzles = listed([f"{kind.in_sentence}s" for kind in KINDS.values()])
    parser = argparse.ArgumentParser(
        prog="gridlight",
        description=f"Solve and show {puzzles}. With no command, serve the app.",
        epilog=f"settings:{settings}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8016, help="port to listen on (default: %(default)s)")
    commands = parser.add_subparsers(dest="command")
    solve = commands.add_parser(
        "solve", help="solve a text, a picture or a PDF, from a file or standard input"
    )
    solve.add_argument("file", nargs="?", default="-", metavar="FILE")
    solve.add_argument("--json", action="store_true", help="print what POST /api/solve answers")
    solve.add_argument("--kind", choices=list(KINDS), help="read the text as this kind")
    for kind in KINDS.values():
        for command in kind.commands:
            own = commands.add_parser(command.name, help=command.help)
            command.add_arguments(own)
            own.set_defaults(run=command.run, of_kind=kind.name)
    commands.add_parser("list", help="print each stored text's id, kind and bytes, the largest first")
    remove = commands.add_parser("remove", help="remove puzzles from the store")
    remove.add_argument("links", nargs="+", metavar="LINK", help="a puzzle's link, or just its id")
    return parser


def _solve(options: argparse.Namespace, settings: Settings) -> int:
    try:
        with sys.stdin.buffer if options.file == "-" else Path(options.file).open("rb") as file:
            data = file.read(max(settings.max_request_bytes, settings.max_picture_bytes) + 1)
    except OSError as error:
        return _fail(f"Cannot read {options.file}: {error.strerror}.")
    if not format_of(data) and len(data) > settings.max_request_bytes:
        return _fail(f"The text is larger than the limit of {size_in_words(settings.max_request_bytes)}.")
    notes, kind = Notes(), KINDS.get(options.kind)
    try:
        if format_of(data):
            reading = read_picture(data, settings, notes, kind)
        else:
            reading = read(decode(data, notes), settings, notes, kind)
    except PuzzleError as error:
        message = str(error)
        if place := error.place:
            line = "".join(c if c.isprintable() else " " for c in place.before + place.marked + place.after)
            message += f"\n  {line}\n  {' ' * len(place.before)}^"
        return _fail(message)
    answer = reading.answer()
    if options.json:
        print(json.dumps(answer))
    else:
        print(reading.kind.as_text(answer))
        for note in answer["notes"]:
            print(f"Note: {note}", file=sys.stderr)
    return 0


def _show(kind: str, settings: Settings, text: str, query: str, tell: Callable[[str], None]) -> None:
    """Serve one puzzle and open it. A free port and a store in memory leave any other Gridlight alone."""
    import webbrowser

    from app.store import Store
    from app.web.server import serve

    def open_it(address: str, store: Store) -> None:
        tell(link := f"{address}/{kind}/{store.save(kind, text)}{query}")
        # A browser that runs in the terminal would wait for the server, which would wait for it.
        Thread(target=webbrowser.open, args=[link], daemon=True).start()

    serve(replace(settings, database_url="sqlite://"), "127.0.0.1", 0, open_it)


def _tend_store(options: argparse.Namespace, settings: Settings) -> int:
    from app.store import id_in, open_store
    from app.store.database import StoreError

    try:
        with closing(open_store(settings)) as store:
            if options.command == "list":
                _print_rows(store.largest_first())
                return 0
            missing = [link for link in options.links if not store.remove(id_in(link))]
    except StoreError as error:
        return _fail(str(error))
    if len(missing) < len(options.links):
        print("Removed the others." if missing else "Removed.")
    return _fail(f"The store holds no puzzle for {listed(missing, 'or')}.") if missing else 0


def _print_rows(rows: Iterable[Iterable[object]]) -> None:
    try:
        for row in rows:
            print(*row, sep="\t")
        sys.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` has had enough. Python flushes once more as it exits, so that goes nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1
