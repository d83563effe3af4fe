"""People, each with a browser of their own, and a way to see that nothing changed."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaign.models import Campaign, Entry, Invitation, Link, Member, User

PASSWORD = "ten-foot pole"
NEW_ACCOUNT = {"username": "Old Tom", "password1": PASSWORD, "password2": PASSWORD}


class Person(Client):
    seat = None

    @classmethod
    def called(cls, username, **fields):
        person = cls()
        person.force_login(User.objects.create_user(username, password=PASSWORD, **fields))
        return person

    @classmethod
    def guest(cls):
        person = cls()
        person.force_login(User.objects.create_guest())
        return person

    @property
    def user(self):
        return get_user(self)

    def sit(self, campaign, name, **fields):
        self.seat = campaign.members.create(name=name, **fields)
        self.seat.users.add(self.user)
        return self

    def sees(self, campaign):
        return self.get(reverse("people", args=[campaign.id])).status_code == 200


def everything():
    models = [Campaign, Member, Member.users.through, Invitation, Link, Entry, User]
    return [list(model.objects.order_by("pk").values()) for model in models]


def shown_link(response):
    return re.search(r'class="address" href="https?://[^/]+([^"]+)"', response.text)[1]


def at_once(*deeds):
    start = Barrier(len(deeds))

    def do(deed):
        start.wait()
        try:
            return deed()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(deeds)) as pool:
        return list(pool.map(do, deeds))
