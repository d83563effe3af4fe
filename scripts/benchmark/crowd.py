"""Moves a second on two workers and PostgreSQL, with every other browser following each one."""

import asyncio
from time import perf_counter
from typing import Any

from scripts.benchmark.tables import Seat, Table, server, usual_party
from scripts.benchmark.wire import Wire

TABLES, PLAYERS, WORKERS = 100, 5, 2
WARM_UP, SECONDS = 10, 15


def measure() -> dict[str, Any]:
    with server("--workers", str(WORKERS)) as running:
        tables = [usual_party(PLAYERS) for _ in range(TABLES)]
        rate = asyncio.run(_play(running.port, tables))
    return {"crowd": {"tables": TABLES, "browsers": TABLES * (PLAYERS + 1), "moves_a_second": rate}}


async def _play(port: int, tables: list[Table]) -> float:
    done: list[float] = []
    plays = [asyncio.create_task(_one_table(port, table, done)) for table in tables]
    start = perf_counter() + WARM_UP
    failed, _ = await asyncio.wait(plays, timeout=WARM_UP + SECONDS, return_when="FIRST_EXCEPTION")
    for play in failed:
        play.result()
    return round(sum(time > start for time in done) / SECONDS, 1)


async def _one_table(port: int, table: Table, done: list[float]) -> None:
    """The next move is made as soon as all six screens show the last."""
    seats: list[Seat] = [*table.players, table.gm]
    wires = [Wire(port, seat) for seat in seats]
    streams = [Wire(port, seat).revisions(table.base) for seat in seats]
    for stream in streams:
        await anext(stream)

    async def follow(number: int, revision: int) -> None:
        while await anext(streams[number]) < revision:
            pass
        if number:  # the mover had theirs with the answer
            await wires[number].ask(seats[number].page)

    while True:
        revision = await wires[0].ask(f"{table.base}do/move/", table.next_move())
        await asyncio.gather(*(follow(number, revision) for number in range(len(seats))))
        done.append(perf_counter())
