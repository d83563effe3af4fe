"""Just enough HTTP to be hundreds of browsers from one process, leaving the cores to the server."""

import asyncio
import re
from collections.abc import AsyncIterator

from scripts.benchmark.tables import Seat


class Wire:
    def __init__(self, port: int, seat: Seat) -> None:
        self.port, self.seat = port, seat
        self.reader: asyncio.StreamReader
        self.writer: asyncio.StreamWriter | None = None

    async def ask(self, path: str, body: str | None = None) -> int:
        """Returns the revision that the answer shows."""
        head = await self._send(path, body)
        await self.reader.readexactly(_number(b"content-length", head))
        return _number(b"sumpter-revision", head)

    async def revisions(self, base: str) -> AsyncIterator[int]:
        await self._send(f"{base}live/", None)
        async for line in self.reader:
            if line.startswith(b"data:"):
                yield int(line[5:])

    async def _send(self, path: str, body: str | None) -> bytes:
        if self.writer is None or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        headers = self.seat.headers | {"Host": "localhost", "Content-Length": len(body or "")}
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        self.writer.write("\r\n".join([*lines, "", body or ""]).encode())
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return head


def _number(header: bytes, head: bytes) -> int:
    match = re.search(header + rb": (\d+)", head, re.IGNORECASE)
    assert match, head
    return int(match[1])
