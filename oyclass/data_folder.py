"""The one folder that holds everything a server stores."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("OYCLASS_DATA_DIR") or user_data_path("oyclass", appauthor=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def kept_secret(path: Path, length: int) -> str:
    """A random secret, made on first use and readable by its owner alone."""
    if not path.exists():
        # Written aside first, so that a crash cannot leave an empty secret.
        draft = path.with_name(f"{path.name}.{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(length))
        try:
            # Unlike a rename, a link never replaces the secret that another process has just made.
            path.hardlink_to(draft)
        except OSError:
            if not path.exists():
                draft.replace(path)
        draft.unlink(missing_ok=True)
    return path.read_text().strip()
