"""The one folder that holds everything a server stores."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

from competitions.disk import flush_file, flush_folder


def data_folder() -> Path:
    folder = Path(os.environ.get("OYCLASS_DATA_DIR") or user_data_path("oyclass", appauthor=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def kept_secret(path: Path, length: int) -> str:
    """A random secret, made on first use and readable by its owner alone."""
    if not path.exists():
        # Write a temporary file first, so that a crash cannot leave an empty secret.
        draft = path.with_name(f"{path.name}.{os.getpid()}")
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            file.write(secrets.token_urlsafe(length))
            flush_file(file)
        try:
            # Unlike a rename, a link never replaces the secret that another process has just made.
            path.hardlink_to(draft)
        except OSError:
            if not path.exists():
                draft.replace(path)
        draft.unlink(missing_ok=True)
        flush_folder(path.parent)
    return path.read_text().strip()
