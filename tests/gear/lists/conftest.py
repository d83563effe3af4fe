import pytest

from gear.catalogue import Catalogue, starting_entries


@pytest.fixture(scope="session")
def catalogue():
    return Catalogue(starting_entries())
