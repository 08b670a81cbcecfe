"""`rowsight doctor`. Each check returns what it found, or raises an error that says how to mend it."""

import json
import socket
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException
from importlib.metadata import version
from pathlib import Path
from shutil import disk_usage
from tempfile import TemporaryFile
from typing import Annotated

import typer

from rowsight.api.address import DEFAULT_PORT, HOST, running_port
from rowsight.cli.server_options import DataDir, ModelFile
from rowsight.errors import RowsightError
from rowsight.resources import EXTENSION_DIR, SHIPPED_MODEL
from rowsight.store.folder import data_folder

_MIN_FREE_BYTES = 100 * 2**20


class _NotSetUpError(RowsightError):
    """A step that the user has yet to take. Nothing is broken."""


def command(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The server's port.")] = None,
    data_dir: DataDir = None,
    model: ModelFile = None,
) -> None:
    """Check the browser, port, pairing, model and data folder, and say how to mend each."""
    checks: dict[str, Callable[[], str]] = {
        "browser": _browser,
        "model": lambda: _model(model, data_dir),
        "data folder": lambda: _folder(data_folder(data_dir)),
        "port": lambda: _port(port, data_dir),
        "pairing": lambda: _pairing(data_folder(data_dir)),
    }
    failed = False
    for name, check in checks.items():
        try:
            state, finding = typer.style("ok   ", "green"), check()
        except _NotSetUpError as error:
            state, finding = typer.style("to do", "yellow"), str(error)
        except RowsightError as error:
            state, finding, failed = typer.style("FAULT", "red"), str(error), True
        typer.echo(f"{state}  {name:<11}  {finding}")
    if failed:
        raise typer.Exit(1)


def _browser() -> str:
    from rowsight.page.blocking_browser import BlockingBrowser
    from rowsight.page.find_browser import HOW_TO_INSTALL, find_browser
    from rowsight.page.saved import SavedPage

    if (program := find_browser()) is None:
        raise RowsightError(f"None was found, so only --no-browser works. {HOW_TO_INSTALL}")
    with BlockingBrowser() as headless:
        headless.run(lambda browser: browser.snapshot(SavedPage("<p>Rowsight</p>")))
    return f"{program} renders and captures pages."


def _model(path: Path | None, data_dir: Path | None) -> str:
    from rowsight.model.weights import load_model
    from rowsight.store.models import active_model_path

    path = path or active_model_path(data_folder(data_dir))
    try:
        load_model(path)
    except RowsightError:
        if path is None:
            raise RowsightError(f"{SHIPPED_MODEL} is missing or damaged. Install Rowsight again.") from None
        raise
    return f"{path or SHIPPED_MODEL} loads."


def _folder(folder: Path) -> str:
    from rowsight.store.database import FILE_NAME, Database

    free = disk_usage(folder).free
    if free < _MIN_FREE_BYTES:
        raise RowsightError(f"The disk of {folder} has {free // 2**20} MiB free. Free some space.")
    try:
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise RowsightError(f"{folder} cannot be written ({error.strerror}). Choose another with --data-dir.") from None
    if (folder / FILE_NAME).exists():
        with Database(folder) as database:
            database.check()
    return f"{folder} can be written and has {free / 2**30:.1f} GiB free."


def _port(port: int | None, data_dir: Path | None) -> str:
    port = port or running_port(data_folder(data_dir)) or DEFAULT_PORT
    try:
        socket.create_server((HOST, port)).close()
    except PermissionError:
        raise RowsightError(f"This user may not listen on {port}. Choose another with --port.") from None
    except OSError:
        return _running_server(port)
    return f"{port} is free. `rowsight start` runs the server on it."


def _running_server(port: int) -> str:
    connection = HTTPConnection(HOST, port, timeout=3)
    try:
        connection.request("GET", "/v1/health")
        health = json.loads(connection.getresponse().read(4096))
    except OSError, HTTPException, ValueError:
        health = None
    finally:
        connection.close()
    if not isinstance(health, dict) or health.get("name") != "rowsight":
        raise RowsightError(f"Another program is using {port}. Stop it, or run `rowsight start --port N`.")
    if health.get("version") != version("rowsight"):
        raise RowsightError(f"Another version of Rowsight is serving on {port}. Stop it and run `rowsight start`.")
    return f"Rowsight is serving on {port}."


def _pairing(folder: Path) -> str:
    from rowsight.api.pairing import is_paired, read_token

    if not (EXTENSION_DIR / "manifest.json").is_file():
        raise RowsightError(f"The extension is missing from {EXTENSION_DIR}. Install Rowsight again.")
    if not is_paired(folder):
        raise _NotSetUpError(
            f"No extension is paired. Run `rowsight start`; or load {EXTENSION_DIR} in your browser and enter the "
            "code from `rowsight pair`."
        )
    read_token(folder)
    return "An extension is paired."
