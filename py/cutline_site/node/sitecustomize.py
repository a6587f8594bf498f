"""The first code that Python runs in the worker. `calls/modules.py` undoes it after start-up."""

import gc

gc.disable()  # Start-up makes many objects and little garbage.
