"""Pictures and PDFs, for any puzzle: telling them from text, the worker process, pages and print.

The server imports only `formats`, `installing` and `worker`.
The rest needs the `pictures` extra, and runs in the worker.
"""

import os

# ONNX Runtime reports to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
