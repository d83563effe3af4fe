import pytest

from campaign import live
from campaign.models import Campaign, Invitation
from tests.campaign.people.scenes import Person


@pytest.fixture
def keep(db):
    return Campaign.objects.create(name="The Keep")


@pytest.fixture
def invitation(keep):
    return Invitation.objects.create(campaign=keep).get_absolute_url()


@pytest.fixture
def gm(keep):
    return Person.called("Wren", invited_as_gm=True).sit(keep, "Wren", is_gm=True)


@pytest.fixture
def guest(keep):
    return Person.guest().sit(keep, "Morgan")


@pytest.fixture
def player(keep):
    return Person.called("Chester").sit(keep, "Chester")


@pytest.fixture
def outsider(db):
    """The GM of another table."""
    barrow = Campaign.objects.create(name="The Barrow")
    return Person.called("Osric", invited_as_gm=True).sit(barrow, "Osric", is_gm=True)


@pytest.fixture
def stranger(db):
    return Person()


@pytest.fixture
def owner(db):
    return Person.called("Abbot", is_staff=True, is_superuser=True)


@pytest.fixture
def rechecked(monkeypatch):
    """The campaigns whose open pages were told to ask again."""
    campaign_ids = []
    monkeypatch.setattr(live, "recheck", campaign_ids.append)
    return campaign_ids
