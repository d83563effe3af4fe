"""XP for treasure brought home."""

from django import forms
from django.utils.text import capfirst

from campaign.refusals import Refusal
from characters.actions.base import Action
from characters.actions.fields import named, people_field
from characters.party import treasure
from characters.words import listed
from rules import money


class CountXp(Action):
    slug = "count-xp"
    title = "XP for treasure brought home"
    button = "Mark as counted"
    gm_only = True
    previews = True

    magical = forms.MultipleChoiceField(
        label="Is any of this magical?",
        help_text="What you tick earns nothing, now or later.",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    among = people_field("Survivors")

    def prepare(self) -> None:
        things = [s for s in treasure.countable(self.party) if not treasure.is_coin(self.party, s)]
        self.offer("magical", [(s.id, capfirst(self.party.phrase(s, s.found))) for s in things])
        if not things:
            del self.fields["magical"]
        self.offer("among", named(self.party.people()))
        self.initial["among"] = [person.id for person in treasure.survivors(self.party)]

    def apply(self) -> str:
        party = self.party
        heads = [party.carriers[each] for each in dict.fromkeys(self.cleaned_data["among"])]
        if not treasure.uncounted(party):
            raise Refusal("No treasure has come home since XP was last counted.")
        for magical in self.cleaned_data.get("magical", ()):
            party.stacks.save(party.stacks[magical]._replace(found=0))
        total, awards = treasure.uncounted(party), treasure.experience(party, heads)
        for stack in treasure.countable(party):
            party.stacks.save(stack._replace(found=0))
        party.set(banked=0)
        self.details = [f"{person.name} {xp:,} XP" for person, xp in awards]
        return f"Counted {money.in_gold(total)}: {listed(self.details, most=len(awards))}."
