"""Run one Python program again and again. Each line of input asks for a run, and is answered by a line."""

import _thread
import functools
import io
import json
import signal
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from threading import Timer

MOST_MEMORY = 2 << 30


@functools.cache
def compiled(without_asserts):
    return compile(SOURCE, NAME, "exec", optimize=int(without_asserts))


def run(text, seconds, without_asserts):
    Path("input.txt").unlink(missing_ok=True)
    if text is not None:
        Path("input.txt").write_bytes(text.encode())
    sys.stdin, sys.argv = io.StringIO(text), [NAME, "input.txt"]
    status, timer = 0, Timer(seconds, _thread.interrupt_main)
    timer.start()
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            exec(compiled(without_asserts), {"__name__": "__main__", "__file__": NAME})
        except KeyboardInterrupt:
            status = None
        except SystemExit as stop:
            status = stop.code or 0
        except Exception:
            traceback.print_exc()
            status = 1
    timer.cancel()
    return {"out": out.getvalue(), "err": err.getvalue(), "status": status}


if sys.platform == "linux":
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
signal.signal(signal.SIGINT, signal.default_int_handler)  # It is ignored in a background job.
NAME = sys.argv[1]
SOURCE = Path(NAME).read_text(encoding="utf-8")
for line in sys.stdin:
    print(json.dumps(run(**json.loads(line))), flush=True)
