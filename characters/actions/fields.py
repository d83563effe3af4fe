"""Form fields that several actions share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db import models

from characters.party import CarrierRow
from gear.limits import MOST_UNITS


def model_fields(model: type[models.Model], names: list[str], **options: Any) -> dict[str, Any]:
    """As a ModelForm would have them. That checks the model's validators itself; here they must."""
    fields = forms.fields_for_model(model, names, **options)
    for field in model._meta.fields:
        if isinstance(fields.get(field.name), forms.IntegerField):
            fields[field.name].validators = list(field.validators)
    return fields


def quantity_field(label: str = "How many", **kwargs: Any) -> forms.IntegerField:
    messages = {
        "invalid": "it must be a whole number.",
        "min_value": "it must be at least 1.",
        "max_value": f"it can be at most {MOST_UNITS:,}.",
    }
    return forms.IntegerField(
        label=label, min_value=1, max_value=MOST_UNITS, error_messages=messages, **kwargs
    )


def gold_field(label: str, **kwargs: Any) -> forms.DecimalField:
    return forms.DecimalField(
        label=label, min_value=0, max_digits=9, decimal_places=2, required=False, **kwargs
    )


def optional_choice(label: str, nobody: str, choices: list[tuple[str, str]]) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=[("", nobody), *choices], empty_value=None, required=False
    )


def named(carriers: Iterable[CarrierRow]) -> list[tuple[str, str]]:
    return [(carrier.id, carrier.name) for carrier in carriers]
