import pytest

from tests.gear.catalogue.admin_user import Admin


@pytest.fixture
def admin(db):
    return Admin()
