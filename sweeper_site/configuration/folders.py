"""The data folder, and the secret key that is kept in it."""

import errno
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from accounts import pasted
from sweeper_site.configuration import variables
from sweeper_site.configuration.variables import SetUpError

ROOT = Path(__file__).resolve().parents[2]
# A wheel carries the templates inside this package.
IS_CHECKOUT = not (ROOT / "sweeper_site" / "templates").is_dir()
_KEY_DRAFT = ".secret-key-"


def data_folder() -> Path:
    usual = ROOT / "data" if IS_CHECKOUT else platformdirs.user_data_path("sweeper", False)
    folder = _named_folder() or usual.absolute()
    _refuse_to_leave_a_site_behind(folder)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        _refuse_if_full(error, folder)
        raise SetUpError(
            f"Cannot write to the data folder {folder} ({error.strerror}):"
            " set SWEEPER_DATA_DIR to a folder that you can write to."
        ) from error
    return folder


def _named_folder() -> Path | None:
    name = variables.text("SWEEPER_DATA_DIR")
    if name.startswith(tuple(pasted.QUOTES)) or name.endswith('"'):
        raise SetUpError(f"SWEEPER_DATA_DIR has a quotation mark with no partner: {name}")
    return Path(os.path.expanduser(name)).absolute() if name else None


def _refuse_to_leave_a_site_behind(folder: Path) -> None:
    """A site whose folder has the variable's quotes in its name would seem to be lost."""
    as_typed = Path(os.path.expanduser(variables.verbatim("SWEEPER_DATA_DIR"))).absolute()
    has_site = any(os.path.exists(as_typed / file) for file in ("secret-key", "sweeper.sqlite3"))
    if has_site and as_typed not in (folder, Path.cwd()):
        raise SetUpError(f"This site's files are in {as_typed}: move that folder to {folder}.")


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            _store_new_key(path)
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        _refuse_if_full(error, folder)
        raise SetUpError(
            f"Cannot use {path} ({error.strerror}): run the site as the user who owns that file."
        ) from error
    if not key:
        raise SetUpError(f"{path} is empty: delete it, and the site will make a new secret key.")
    # A killed start leaves its draft. One that is still running has no more use for its own.
    for draft in folder.glob(f"{_KEY_DRAFT}*"):
        with suppress(OSError):
            draft.unlink()
    return key


def disk_is_full(folder: Path) -> str:
    return f"The disk is full: make room on the one that holds {folder.absolute()}."


def _refuse_if_full(error: OSError, folder: Path) -> None:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        raise SetUpError(disk_is_full(folder)) from error


def _store_new_key(path: Path) -> None:
    """Processes that start together all get the first one's key, and none reads half of it."""
    descriptor, draft = tempfile.mkstemp(prefix=_KEY_DRAFT, dir=path.parent)
    try:
        with open(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(50))
            file.flush()
            os.fsync(descriptor)
        try:
            os.link(draft, path)
        except OSError:
            # Another process came first, or this file system has no hard links.
            if not path.exists():
                os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
