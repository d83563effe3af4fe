import json
from pathlib import Path

import pytest

from tests.characters.backup.scenes import play

VERSION_1 = Path(__file__).with_name("version-1.json")


@pytest.fixture
def played(table):
    return play(table)


@pytest.fixture
def version_1(db):
    """Written once, and never again: every later Sumpter must restore it."""
    return json.loads(VERSION_1.read_bytes())
