"""Who may see a campaign. To anyone else it does not exist."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.models import Member, User


def member_or_404(user: User | AnonymousUser, campaign_id: str) -> Member:
    if user.is_authenticated:
        seats = Member.objects.filter(campaign_id=campaign_id, users=user, removed=False)
        for member in seats.select_related("campaign")[:1]:
            return member
    raise Http404


def gm_or_404(user: User | AnonymousUser, campaign_id: str) -> Member:
    member = member_or_404(user, campaign_id)
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return member
