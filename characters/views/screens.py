"""What every live page of a campaign has in common."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers

from campaign import access
from characters.display.cards import addresses
from characters.party import CarrierRow, Party


def party_or_404(request: HttpRequest, campaign_id: str) -> Party:
    return Party(access.member_or_404(request.user, campaign_id))


def carrier_or_404(party: Party, carrier_id: str) -> CarrierRow:
    if not party.sees(party.carriers.get(carrier_id)):
        raise Http404
    return party.carriers[carrier_id]


def is_partial(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def screen(
    request: HttpRequest, party: Party, template: str, context: dict[str, Any] | None = None
) -> HttpResponse:
    """The whole page or, to bring an open one up to date, only its `live` partial."""
    common = {
        "party": party,
        "member": party.member,
        "campaign": party.campaign,
        **addresses(party.campaign.id)._asdict(),
    }
    name = f"{template}#live" if is_partial(request) else template
    response = render(request, name, common | (context or {}))
    response["Sumpter-Revision"] = party.campaign.revision
    patch_cache_control(response, private=True, no_cache=True)
    patch_vary_headers(response, ["HX-Request"])
    return response
