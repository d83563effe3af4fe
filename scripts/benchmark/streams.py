"""What a thousand open streams cost the server. It reads /proc, so it needs Linux."""

import asyncio
import re
import resource
from pathlib import Path
from typing import Any

from scripts.benchmark.tables import Table, server, usual_party
from scripts.benchmark.wire import Wire

STREAMS = 1000


def measure() -> dict[str, Any]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with server() as running:
        table = usual_party()
        return asyncio.run(_measure(running.port, running.process.pid, table))


async def _measure(port: int, pid: int, table: Table) -> dict[str, Any]:
    # Idle, but as it is after use: each of its threads has started and connected.
    await asyncio.gather(*(Wire(port, table.gm).ask(table.base) for _ in range(50)))
    idle = _usage(pid)
    streams = [Wire(port, table.gm).revisions(table.base) for _ in range(STREAMS)]
    for stream in streams:
        await anext(stream)
    busy = _usage(pid)
    revision = await Wire(port, table.players[0]).ask(f"{table.base}do/move/", table.next_move())
    for stream in streams:
        while await anext(stream) < revision:
            pass
    extra = {f"extra_{name}": round(busy[name] - idle[name], 1) for name in idle}
    return {"streams": {"open": STREAMS, **extra}}


def _usage(pid: int) -> dict[str, float]:
    process = Path(f"/proc/{pid}")
    status = dict(re.findall(r"(\w+):\s+(\d+)", (process / "status").read_text()))
    files = [file.resolve().name for file in (process / "fd").iterdir()]
    return {
        "mb": int(status["VmRSS"]) / 1024,
        "threads": int(status["Threads"]),
        "database_connections": sum(name.endswith("-wal") for name in files),
    }
