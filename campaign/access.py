"""Who may see a campaign. To anyone else it does not exist."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import DEFAULT_DB_ALIAS
from django.http import Http404

from campaign.models import Campaign, Member, User

# Every request asks this, and the ORM takes four times as long to build it as it takes to run.
SEAT = """
    SELECT campaign.*, member.id AS seat_id, member.name AS seat_name, member.is_gm
    FROM campaign_campaign campaign
    JOIN campaign_member member ON member.campaign_id = campaign.id AND NOT member.removed
    JOIN campaign_member_users seated ON seated.member_id = member.id
    WHERE campaign.id = %s AND seated.user_id = %s
"""
MEMBER_COLUMNS = ["id", "campaign_id", "name", "is_gm", "removed"]


def member_or_404(user: User | AnonymousUser, campaign_id: str) -> Member:
    if user.is_authenticated:
        for campaign in Campaign.objects.raw(SEAT, [campaign_id, user.pk]):
            seat = vars(campaign)
            values = [seat["seat_id"], campaign.id, seat["seat_name"], bool(seat["is_gm"]), False]
            member = Member.from_db(DEFAULT_DB_ALIAS, MEMBER_COLUMNS, values)
            member.campaign = campaign
            return member
    raise Http404


def gm_or_404(user: User | AnonymousUser, campaign_id: str) -> Member:
    member = member_or_404(user, campaign_id)
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return member
