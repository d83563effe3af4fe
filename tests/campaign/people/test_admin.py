from django.urls import reverse

from campaign.models import User
from tests.campaign.people.scenes import NEW_ACCOUNT, PASSWORD, everything


def test_only_an_admin_edits_users(keep, owner, gm, player, stranger, rechecked):
    url = reverse("admin:campaign_user_change", args=[player.user.pk])
    deactivated = {"username": "Chester"}
    before = everything()
    for person in (gm, player, stranger):
        assert person.post(url, deactivated).url.startswith(reverse("admin:login"))
    assert everything() == before

    assert owner.get(url).status_code == 200
    owner.post(url, deactivated)
    assert not player.sees(keep)
    assert rechecked == [keep.id]


def test_an_admin_adds_a_user(owner):
    owner.post(reverse("admin:campaign_user_add"), NEW_ACCOUNT | {"usable_password": "true"})
    assert User.objects.get(username="Old Tom").check_password(PASSWORD)


def test_the_admin_shows_campaigns_and_changes_none(keep, owner, gm):
    change = reverse("admin:campaign_campaign_change", args=[keep.id])
    assert "Wren" in owner.get(change).text
    before = everything()
    for url in [
        change,
        reverse("admin:campaign_campaign_add"),
        reverse("admin:campaign_campaign_delete", args=[keep.id]),
        reverse("admin:campaign_user_delete", args=[gm.user.pk]),
    ]:
        assert owner.post(url, {"name": "Mine", "post": "yes"}).status_code == 403
    assert everything() == before
