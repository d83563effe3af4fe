from campaign.models import Campaign
from gear.catalogue import Catalogue, starting_entries


def catalogue_for(campaign: Campaign) -> Catalogue:
    house = campaign.house.get(campaign.rule_set)
    return Catalogue(starting_entries(), campaign.rule_set, house)
