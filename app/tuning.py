"""Settings for a whole process, which together save a kit about a quarter of its time.

They are for the commands and the page's workers. The API leaves its caller's process as it is.
"""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress

_OBJECTS_A_COLLECTION = 500_000
_LARGE_BLOCK = 30_000_000  # bytes, which are never touched
_LARGE_FRAME = 70_000  # slots; just over half of the block that Python then gives it


def tune_memory() -> None:
    gc.set_threshold(_OBJECTS_A_COLLECTION)  # a kit is many small objects, with hardly a cycle among them
    bytes(_LARGE_BLOCK)  # once glibc has freed such a block, it reuses the pages of smaller arrays
    # numpy would start a thread and reserve a buffer for each core, which only slows our small matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def run_as_the_program(program: Callable[[], object]) -> None:
    """The process ends with the program, as soon as every library has tidied up."""
    status: object = None

    @atexit.register  # before any library's, so that it runs after them
    def skip_the_teardown() -> None:
        """Python would now free every object, one by one."""
        if isinstance(status, int):
            with suppress(OSError, AttributeError):  # an output is broken or missing, which Python deals with
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(status)

    def roomy() -> None:
        """Python keeps calls in small blocks, and asks the system for one whenever a call crosses the end of another.

        A frame this large gets a block with room for all the calls below it.
        """
        program()

    roomy.__code__ = roomy.__code__.replace(co_stacksize=_LARGE_FRAME)
    tune_memory()
    try:
        roomy()
    except SystemExit as end:
        status = end.code
        raise
