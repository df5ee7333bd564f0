"""What tests share, other than fixtures."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
DATA = ROOT / "tests" / "data"


def require(is_present, reason):
    """Skip a test whose data or program is absent. CI has them all, so there it fails."""
    if not is_present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name):
    """The path of a program that a test needs."""
    path = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    require(path, f"{name} is not installed")
    return path
