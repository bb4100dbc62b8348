"""Other people's programs, which read what we write."""

import os
import shutil

import pytest


def program(*names):
    """Its path. Without it the test is skipped, unless all tests must run."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    stop = pytest.fail if "DELVEKIT_ALL_TESTS" in os.environ else pytest.skip
    return stop(f"{names[0]} is missing: install it to run this test.")
