"""Plain SQL for what every gesture does: the ORM takes longer to build these than they to run."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection, models


def select(model: type[models.Model], columns: Sequence[str], campaign_id: str) -> list[Any]:
    """Like `filter(campaign_id=…).values_list(*columns)`, for columns that need no converting."""
    query = f"SELECT {_quoted(columns)} FROM {model._meta.db_table} WHERE campaign_id = %s"
    with connection.cursor() as cursor:
        cursor.execute(query, [campaign_id])
        return list(cursor.fetchall())


def insert(row: models.Model) -> None:
    """Like `save(force_insert=True)`, for a row that has its key already."""
    values = _prepared(type(row), vars(row))
    places = ", ".join(["%s"] * len(values))
    _run(f"INSERT INTO {row._meta.db_table} ({_quoted(values)}) VALUES ({places})", values.values())


def update(model: type[models.Model], row_id: str, fields: Mapping[str, Any]) -> None:
    """Like `filter(id=…).update(**fields)`."""
    if values := _prepared(model, fields):
        columns = ", ".join(f"{_quoted([name])} = %s" for name in values)
        _run(
            f"UPDATE {model._meta.db_table} SET {columns} WHERE id = %s", [*values.values(), row_id]
        )


def _prepared(model: type[models.Model], values: Mapping[str, Any]) -> dict[str, Any]:
    fields = (field for field in model._meta.concrete_fields if field.attname in values)
    return {f.attname: f.get_db_prep_save(values[f.attname], connection) for f in fields}


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def _run(query: str, values: Iterable[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(query, list(values))
