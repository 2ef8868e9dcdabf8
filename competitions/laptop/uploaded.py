"""A backup that a browser sends. It comes in pieces, since one request may have only 12 MB."""

import re
import secrets
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from competitions.backups.stored import folder, stored_backups
from competitions.privacy.partial_files import UPLOADED_BACKUP
from competitions.web.errors import Cannot

LARGEST_BYTES = 2 * 1024**3


def find(name: str) -> Path | None:
    """The backup of that name, whether it was uploaded or made by the server."""
    path = folder() / f"{name}.zip"
    if re.fullmatch(UPLOADED_BACKUP, f"{name}.zip"):
        return path if path.exists() else None
    return next((each.path for each in stored_backups() if each.path == path), None)


def is_uploaded(path: Path) -> bool:
    return re.fullmatch(UPLOADED_BACKUP, path.name) is not None


def add_piece(name: str, offset: str, piece: "UploadedFile[bytes]") -> Path:
    """Appends a piece to an upload. The first piece has no `name`, and starts a new file."""
    if name:
        path = find(name)
        if not (path and is_uploaded(path) and offset == str(path.stat().st_size)):
            raise Cannot(_("The file did not arrive whole. Choose it again."))
    else:
        path = folder() / f"uploaded-{secrets.token_hex(8)}.zip"
    try:
        path.touch(mode=0o600)
        if path.stat().st_size + (piece.size or 0) > LARGEST_BYTES:
            raise Cannot(_("That is more than 2 GB. Choose a smaller file."))
        with path.open("ab") as file:
            file.writelines(piece.chunks())
    except (OSError, Cannot):
        discard(path)
        raise
    return path


def discard(path: Path) -> None:
    if is_uploaded(path):
        path.unlink(missing_ok=True)
