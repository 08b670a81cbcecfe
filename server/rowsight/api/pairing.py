"""The token that opens every data route, and the short code for which a browser gets it once.

Both live in the data folder and are read at each use, so `rowsight pair` and `rowsight token --reset` need no restart.
"""

import json
import re
import secrets
import time
from pathlib import Path

from rowsight.errors import RowsightError
from rowsight.store.folder import FolderError, write_private

CODE_MINUTES = 15
CODE_TRIES = 5

_TOKEN, _CODE, _PAIRED = "token", "pairing.json", "paired"
_NEW_CODE = "Run `rowsight pair` for a new code."


class PairingError(RowsightError):
    """A pairing code was refused."""


def _write_token(folder: Path, *, replace: bool) -> None:
    write_private(folder / _TOKEN, secrets.token_hex(32).encode(), replace=replace)


def read_token(folder: Path) -> str:
    """The folder's token, made on first use."""
    path = folder / _TOKEN
    if not path.exists():
        _write_token(folder, replace=False)
    try:
        token = path.read_bytes().strip()
    except OSError as error:
        raise FolderError(f"{path} cannot be read ({error.strerror}).") from None
    # An emptied file must not make the empty string a token.
    if not re.fullmatch(rb"[0-9a-f]{64}", token):
        raise FolderError(f"The token in {path} is damaged. Run `rowsight token --reset` and pair again.")
    return token.decode()


def reset_token(folder: Path) -> None:
    """Shut out every browser and script that has the old token."""
    _write_token(folder, replace=True)
    (folder / _PAIRED).unlink(missing_ok=True)


def is_token(folder: Path, given: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, read_token(folder))


def is_paired(folder: Path) -> bool:
    return (folder / _PAIRED).exists()


def _write_code(folder: Path, code: str, expires: float, tries: int) -> None:
    write_private(folder / _CODE, json.dumps([code, expires, tries]).encode())


def new_code(folder: Path) -> str:
    """A code for one browser, written as people read it. It replaces any earlier one."""
    code = f"{secrets.randbelow(10**6):06}"
    _write_code(folder, code, time.time() + 60 * CODE_MINUTES, CODE_TRIES)
    return f"{code[:3]} {code[3:]}"


def redeem_code(folder: Path, given: str) -> str:
    """Exchange the code for the token. Each try is on the disk before it is judged, so a restart gives no more."""
    try:
        code, expires, tries = json.loads((folder / _CODE).read_bytes())
    except OSError, ValueError, TypeError:
        raise PairingError(f"No code is waiting. {_NEW_CODE}") from None
    if time.time() > expires:
        raise PairingError(f"That code has expired. {_NEW_CODE}")
    if tries <= 0:
        raise PairingError(f"Too many wrong tries. {_NEW_CODE}")
    _write_code(folder, code, expires, tries - 1)
    if not secrets.compare_digest(re.sub("[^0-9]", "", given), code):
        left = f"Tries left: {tries - 1}." if tries > 1 else _NEW_CODE
        raise PairingError(f"That is not the code. {left}")
    (folder / _CODE).unlink()
    write_private(folder / _PAIRED, b"")
    return read_token(folder)
