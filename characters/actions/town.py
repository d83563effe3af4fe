"""Buying, selling and changing money."""

from django import forms
from django.utils.text import capfirst

from campaign.refusals import Refusal
from characters.actions.base import Action, CarrierAction
from characters.actions.carriers import add_transport
from characters.actions.fields import gold_field, quantity_field
from characters.party import Place, StackRow, handling, treasure
from characters.words import listed
from gear.catalogue import Catalogue
from gear.entries import ItemEntry, KindEntry, KitEntry
from rules import money
from rules.things import Role


def kit_price(catalogue: Catalogue, kit: KitEntry) -> int:
    """Its things at their list prices. Those without one come free."""
    priced = ((catalogue.items[line.item], line.quantity) for line in kit.lines)
    return sum(money.hundredths(item.price) * n // item.lot for item, n in priced if item.price)


def for_sale(catalogue: Catalogue) -> list[ItemEntry]:
    return [i for i in catalogue.items.values() if not i.hidden and i.role is not Role.COIN]


class Trade(CarrierAction):
    previews = True
    is_ready = True

    def pay(self, price: int) -> None:
        party, buyer, worth = self.party, self.subject, self.party.rules.coins
        purse = treasure.coins_in(party, treasure.purse(party, buyer))
        paid = money.pay(price, purse, worth)
        if paid is None:
            raise Refusal(
                f"That costs {money.in_gold(price)}, and {buyer.name} has {money.in_words(purse)}."
            )
        change = money.pay_out(money.value_of(paid, worth) - price, worth)
        treasure.exchange(party, buyer, paid, change)
        self.details.append(f"Price: {money.in_gold(price)}")
        if change:
            self.details.append(f"Pay {money.in_words(paid)}, get {money.in_words(change)} change")

    def allow_own_price(self, label: str) -> None:
        if self.party.member.is_gm:
            self.fields["price"] = gold_field(label, help_text="Leave it empty for the usual.")

    @property
    def own_price(self) -> int | None:
        price = self.cleaned_data.get("price")
        return None if price is None else money.hundredths(price)

    def price_of(self, entry: ItemEntry | KindEntry) -> int:
        if self.own_price is not None:
            return self.own_price
        if entry.price is None:
            raise Refusal(f"The GM must name a price for that {entry.name}.")
        return money.hundredths(entry.price)


class Buy(Trade):
    slug = "buy"
    button = "Buy"

    item = forms.CharField(widget=forms.HiddenInput)
    lots = quantity_field(initial=1)

    def prepare(self) -> None:
        super().prepare()
        wares = {item.key: item for item in for_sale(self.party.catalogue)}
        if self.given("item") not in wares:
            raise Refusal("That is not for sale.")
        self.ware = wares[self.given("item")]
        self.title = f"Buy {self.ware.title(2)}"
        if self.ware.lot > 1:
            self.fields["lots"].label = f"How many lots of {self.ware.lot}"
        self.allow_own_price("Price of each, in gp")

    def apply(self) -> str:
        party, ware, lots = self.party, self.ware, self.cleaned_data["lots"]
        price, quantity = self.price_of(ware) * lots, ware.lot * lots
        self.pay(price)
        self.result = handling.add_item(party, ware.key, quantity, self.subject.pack).id
        what = party.catalogue.phrase(ware.key, quantity)
        return f"{self.subject.name} bought {what} for {money.in_gold(price)}."


class BuyAnimal(Trade):
    slug = "buy-animal"
    button = "Buy"

    species = forms.CharField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        kind = self.party.catalogue.kinds.get(self.given("species"))
        if kind is None or kind.hidden:
            raise Refusal("That is not for sale.")
        self.kind = kind
        self.title = f"Buy 1 {kind.name}"
        self.allow_own_price("Price, in gp")

    def apply(self) -> str:
        buyer, price = self.subject, self.price_of(self.kind)
        self.pay(price)
        master_id = buyer.master_id or (buyer.id if buyer.is_person else None)
        self.result = add_transport(self.party, self.kind, master_id=master_id).id
        return f"{buyer.name} bought 1 {self.kind.name} for {money.in_gold(price)}."


class TakeKit(Trade):
    slug = "kit"

    kit = forms.CharField()
    paid = forms.BooleanField(required=False)

    def apply(self) -> str:
        party, person = self.party, self.subject
        kit = party.catalogue.kits.get(self.cleaned_data["kit"])
        if kit is None or kit.hidden:
            raise Refusal("There is no such kit.")
        price = kit_price(party.catalogue, kit) if self.cleaned_data["paid"] else 0
        self.pay(price)
        for line in kit.lines:
            place = Place(person.id, line.zone) if person.is_person else person.pack
            handling.add_item(party, line.item, line.quantity, place)
        if price:
            return f"{person.name} bought the {kit.name} for {money.in_gold(price)}."
        return f"{person.name} took the {kit.name}."


class Sell(Trade):
    slug = "sell"
    button = "Sell"

    stacks = forms.MultipleChoiceField(
        label="What to sell",
        widget=forms.CheckboxSelectMultiple,
        help_text="To sell part of a stack, set that part apart on the sheet first.",
        error_messages={
            "required": "tick something.",
            "invalid_choice": "one of those is no longer here.",
        },
    )

    def prepare(self) -> None:
        super().prepare()
        party = self.party
        self.title = f"{self.subject.name} sells"
        wares = [
            s for s in treasure.belongings(party, self.subject) if not treasure.is_coin(party, s)
        ]
        self.offer("stacks", [(stack.id, self.label(stack)) for stack in wares])
        self.allow_own_price("Price for all of it, in gp")

    def label(self, stack: StackRow) -> str:
        offer = self.usual_offer(stack)
        price = "the GM’s price" if offer is None else money.in_gold(offer)
        return f"{capfirst(self.party.phrase(stack))}: {price}"

    def usual_offer(self, stack: StackRow) -> int | None:
        """Treasure fetches its value, and gear the campaign's share of its list price."""
        party = self.party
        if stack.true_name:
            return None  # or the takings would tell the players its value
        if (value := treasure.appraised(party, stack)) is not None:
            return value * stack.quantity
        price = None if stack.name else treasure.list_price(party, stack, stack.quantity)
        return None if price is None else price * party.campaign.sale_rate // 100

    def apply(self) -> str:
        party = self.party
        stacks = [party.stacks[each] for each in dict.fromkeys(self.cleaned_data["stacks"])]
        offers = {stack.id: self.usual_offer(stack) for stack in stacks}
        usual = sum(offer or 0 for offer in offers.values())
        unpriced = [stack for stack in stacks if offers[stack.id] is None]
        if unpriced and self.own_price is None:
            raise Refusal(f"The GM must name a price for {listed(map(party.phrase, unpriced))}.")
        price = usual if self.own_price is None else self.own_price
        # For XP, what had no value is worth what it added to the price.
        guessed = max(price - usual, 0) // (sum(stack.quantity for stack in unpriced) or 1)
        loot = 0
        # Containers last, or what they spill might merge with what is not for sale.
        for stack in sorted(stacks, key=lambda stack: bool(party.stacks.at(stack.inside))):
            value = treasure.appraised(party, stack)
            unit = value if value is not None else guessed if stack in unpriced else 0
            loot += treasure.part_with(party, party.stacks[stack.id], stack.quantity) * unit
        coins = money.pay_out(price, party.rules.coins)
        purse = [s for s in treasure.purse(party, self.subject) if s.carrier_id == self.subject.id]
        treasure.receive(party, coins, purse[0].place if purse else self.subject.pack, loot)
        self.details.append(f"Get {money.in_words(coins)}")
        what = listed(map(party.phrase, stacks))
        return f"{self.subject.name} sold {what} for {money.in_words(coins)}."


class ChangeCoins(Trade):
    slug = "change-coins"
    title = "Change coins"
    button = "Change"

    coin = forms.ChoiceField(label="From")
    quantity = quantity_field(required=False, help_text="Leave it empty for all of them.")
    into = forms.ChoiceField(initial="gp")

    def prepare(self) -> None:
        super().prepare()
        self.held = treasure.coins_in(self.party, treasure.purse(self.party, self.subject))
        if not self.held:
            raise Refusal(f"{self.subject.name} has no coins.")
        self.offer("coin", [(c, f"{c} ({n:,})") for c, n in reversed(self.held.items())])
        self.offer("into", [(coin, coin) for coin in self.party.rules.coins])

    def apply(self) -> str:
        party, worth = self.party, self.party.rules.coins
        coin, into = self.cleaned_data["coin"], self.cleaned_data["into"]
        offered = self.cleaned_data["quantity"] or self.held[coin]
        if coin == into:
            raise Refusal("Choose two different coins.")
        if offered > self.held[coin]:
            raise Refusal(f"{self.subject.name} has only {self.held[coin]:,} {coin}.")
        got = {into: offered * worth[coin] // worth[into]}
        if not got[into]:
            raise Refusal(f"{offered:,} {coin} is less than 1 {into}.")
        given = {coin: got[into] * worth[into] // worth[coin]}  # the odd coins stay as they are
        treasure.exchange(party, self.subject, given, got)
        trade = f"{money.in_words(given)} for {money.in_words(got)}"
        self.details.append(trade)
        return f"{self.subject.name} changed {trade}."


class SetSaleRate(Action):
    slug = "sale-rate"
    title = "What merchants pay"
    gm_only = True

    sale_rate = forms.IntegerField(
        label="Per cent of the list price, for used gear", min_value=0, max_value=1000
    )

    def prepare(self) -> None:
        self.initial["sale_rate"] = self.party.campaign.sale_rate

    def apply(self) -> str:
        self.party.set(sale_rate=self.cleaned_data["sale_rate"])
        return f"Merchants now pay {self.party.campaign.sale_rate}% for used gear."
