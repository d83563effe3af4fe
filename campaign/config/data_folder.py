"""The folder that holds a server's database and secret. Only its owner can read them."""

import secrets
from pathlib import Path

from platformdirs import user_data_path

DATABASE = "sumpter.sqlite3"
SECRET = "secret-key"


def default(*, demo: bool = False) -> Path:
    return user_data_path("sumpter-demo" if demo else "sumpter", appauthor=False)


def private_file(path: Path) -> Path:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    return path


def secret_key(folder: Path) -> str:
    path = private_file(folder / SECRET)
    if not path.read_text():
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
