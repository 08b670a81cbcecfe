"""Where the server listens, and how other programs on this machine find it."""

from pathlib import Path

HOST = "127.0.0.1"
DEFAULT_PORT = 7697
PORT_FILE = "server.port"


def running_port(folder: Path) -> int | None:
    """The port of the server that uses a data folder. A killed server leaves it behind, so nothing may answer there."""
    try:
        return int((folder / PORT_FILE).read_bytes())
    except OSError, ValueError:
        return None
