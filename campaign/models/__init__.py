from campaign.models.base import Recorded
from campaign.models.campaigns import Campaign, Member
from campaign.models.entries import Entry
from campaign.models.links import Invitation, Link
from campaign.models.tallies import Tally
from campaign.models.users import User

__all__ = ["Campaign", "Entry", "Invitation", "Link", "Member", "Recorded", "Tally", "User"]
