"""The worker's own loop. It ends when the server closes its input."""

import json
import os
import signal
import sys
from importlib import import_module

from app.picture_reader.formats import TooLargeError
from app.picture_reader.pages import check_size
from app.text import PuzzleError


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    # What a library prints would break the replies, and might quote a picture in the log.
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
    while line := sys.stdin.buffer.readline():
        job = json.loads(line)
        data = sys.stdin.buffer.read(job["bytes"])
        try:
            if data:
                check_size(data, job["most_pixels"])  # before the reader's slow imports
            reader = import_module(job["reader"])
            print(json.dumps({"is_loaded": True}), file=replies, flush=True)
            reply = {"result": reader.read(data) if data else None}
        except PuzzleError as error:
            reply = {"error": str(error), "is_too_large": isinstance(error, TooLargeError)}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
