import pytest
from hypothesis import HealthCheck, settings

from tests.table import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def table(db):
    """An `ose-items` campaign with a GM, two players and nothing else."""
    return Table()


@pytest.fixture
def morgan(table):
    """As in the worked example, less her arrows. The first player's."""
    return table.player.brings(
        "Morgan",
        strength=12,
        equipped="chainmail, shield, sword, short bow",
        packed="backpack, rope, tinder box, 3 iron rations, waterskin",
    )


@pytest.fixture
def ada(table):
    """Empty-handed. The second player's."""
    return table.fellow.brings("Ada")


@pytest.fixture
def mule(table):
    return table.gm.does("add-animal", species="mule").result
