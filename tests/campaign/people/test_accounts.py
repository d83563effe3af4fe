import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.models import Campaign, User
from tests.campaign.people.scenes import NEW_ACCOUNT, PASSWORD, Person, everything


def delete(person):
    return person.post(reverse("delete_account"), {"confirm": "Delete"})


def test_home_lists_only_ones_own_campaigns(gm, guest, outsider, stranger, owner):
    def who_sees(text):
        return [text in p.get("/").text for p in (gm, guest, outsider, stranger, owner)]

    assert who_sees("The Keep") == [True, True, False, False, False]
    assert who_sees("New campaign") == [True, False, True, False, True]
    assert who_sees('href="/admin/"') == [False, False, False, False, True]


def test_a_guest_adds_a_password_and_signs_in_elsewhere(keep, guest, stranger):
    guest.post(reverse("account"), NEW_ACCOUNT)
    stranger.post(reverse("sign_in"), {"username": "old tom", "password": PASSWORD})
    assert guest.sees(keep)
    assert stranger.sees(keep)


@pytest.mark.parametrize("username", ["Wren", "WREN", " wren"])
def test_a_username_is_taken_in_any_case(gm, guest, player, username):
    before = everything()
    for person in (guest, player):
        response = person.post(reverse("account"), NEW_ACCOUNT | {"username": username})
        assert "has that username already" in response.text
    assert everything() == before


def test_a_password_changes_only_with_the_old_one(keep, player, stranger, rechecked):
    stranger.force_login(player.user)
    new = {"new_password1": "iron spikes 12", "new_password2": "iron spikes 12"}
    before = everything()
    player.post(reverse("change_password"), new | {"old_password": "a guess"})
    player.post(reverse("account"), NEW_ACCOUNT | {"username": "Chester", "password1": "other"})
    assert everything() == before

    rechecked.clear()
    player.post(reverse("change_password"), new | {"old_password": PASSWORD})
    assert player.user.check_password("iron spikes 12")
    assert not stranger.sees(keep)
    assert rechecked == [keep.id]


def test_sign_up_is_closed_until_it_is_opened(stranger, settings):
    assert stranger.post(reverse("sign_up"), NEW_ACCOUNT).status_code == 403
    assert not User.objects.exists()
    settings.OPEN_SIGN_UP = True
    stranger.post(reverse("sign_up"), NEW_ACCOUNT)
    assert stranger.user.username == "Old Tom"


def test_sign_in_leads_to_no_other_site(player, stranger):
    fields = {"username": "Chester", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert stranger.post(reverse("sign_in"), fields).url == "/"


@pytest.mark.parametrize("name", ["sign_out", "admin:logout"])
def test_signing_out_warns_a_guest_and_clears_the_device(name, keep, guest, player, rechecked):
    assert "cannot sign back in" in guest.get(reverse(name)).text
    assert "cannot sign back in" not in player.get(reverse(name)).text
    assert guest.sees(keep)

    assert guest.post(reverse(name))["Clear-Site-Data"] == '"cache", "storage"'
    assert not guest.sees(keep)
    assert rechecked == [keep.id]


def test_a_player_deletes_their_account_and_the_seat_stays(keep, gm, player, rechecked):
    assert "Clear-Site-Data" in delete(player)
    assert not User.objects.filter(username="Chester").exists()
    assert player.seat in keep.members.all()
    assert keep.id in rechecked


def test_the_only_gm_of_other_players_must_hand_over_first(keep, gm, guest):
    before = everything()
    assert "You are the only GM of “The Keep”" in delete(gm).text
    assert everything() == before

    gm.post(reverse("make_gm", args=[keep.id, guest.seat.id]))
    delete(gm)
    assert not User.objects.filter(username="Wren").exists()
    assert guest.sees(keep)


def test_a_table_of_one_goes_with_its_gm_who_is_told(keep, gm, outsider):
    assert "<li>The Barrow</li>" in outsider.get(reverse("delete_account")).text
    delete(outsider)
    assert list(Campaign.objects.all()) == [keep]


def test_a_gms_spare_phone_takes_no_campaign_with_it(keep, gm):
    phone = Person.guest()
    gm.seat.users.add(phone.user)
    delete(phone)
    assert not phone.user.is_authenticated
    assert gm.sees(keep)


def test_the_last_owner_stays(owner):
    User.objects.create_superuser("demo")
    before = everything()
    assert "only owner" in delete(owner).text
    assert everything() == before

    User.objects.create_superuser("Prior", password=PASSWORD)
    delete(owner)
    assert [user.username for user in User.objects.owners()] == ["Prior"]


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "500"])
def test_error_pages_need_no_request(name):
    assert "Go to the front page" in render_to_string(f"{name}.html")
