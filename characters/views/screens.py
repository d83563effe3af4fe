"""What every live page of a campaign has in common."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers

from campaign import access
from campaign.partials import is_partial
from characters.display.cards import addresses
from characters.party import CarrierRow, Party


def party_or_404(request: HttpRequest, campaign_id: str) -> Party:
    """Without the door's lock, so a change may fall between reading the carriers and the stacks."""
    while True:
        party = Party(access.member_or_404(request.user, campaign_id))
        if party.stacks.carrier_ids <= party.carriers.rows.keys():
            return party


def carrier_or_404(party: Party, carrier_id: str) -> CarrierRow:
    if not party.sees(party.carriers.get(carrier_id)):
        raise Http404
    return party.carriers[carrier_id]


def screen(
    request: HttpRequest, party: Party, template: str, context: dict[str, Any] | None = None
) -> HttpResponse:
    """The whole page or, to bring an open one up to date, only its `live` partial."""
    common = {
        "here": request.path,
        "party": party,
        "member": party.member,
        "campaign": party.campaign,
        **addresses(party.campaign.id)._asdict(),
    }
    if is_partial(request):
        # Without the request, so with no CSRF tokens to make: the scripts send the page's own.
        response = render(None, f"{template}#live", common | (context or {}))
    else:
        response = render(request, template, common | (context or {}))
    response["Sumpter-Revision"] = party.campaign.revision
    patch_cache_control(response, private=True, no_cache=True)
    patch_vary_headers(response, ["HX-Request"])
    return response
