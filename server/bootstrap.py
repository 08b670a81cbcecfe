"""Installs Rowsight into the checkout's .venv, when needed, and runs it. It uses the standard library alone.

python3 server/bootstrap.py [OPTION...]        rowsight start
python3 server/bootstrap.py test [ARGUMENT...]  the tests; the arguments go to pytest
python3 server/bootstrap.py COMMAND ...         any other rowsight command
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 14)
ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Does nothing if these extras were installed from this pyproject.toml, in this place."""
    stamp = ENVIRONMENT / f"rowsight-installed{extras}"
    state = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == state:
        return
    print(f"Installing Rowsight into {ENVIRONMENT}. This takes a minute, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    # An environment that another version of Python made is made again.
    check = f"import pip, sys; sys.exit(sys.version_info[:2] != {sys.version_info[:2]})"
    if not PYTHON.exists() or subprocess.run([str(PYTHON), "-c", check], capture_output=True).returncode:
        try:
            venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{ENVIRONMENT} cannot be made: {error}\nOn Debian and Ubuntu: sudo apt install python3-venv")
    if subprocess.run([*pip, "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT, stdout=2).returncode:
        sys.exit(
            "The installation failed; pip's reason is above. Check the network and run this command again.\n"
            "If a library has no build for this Python, run it with the version in .python-version."
        )
    stamp.write_text(state, encoding="ascii")


def run(*arguments: str) -> None:
    """Becomes the environment's Python, so that Ctrl+C and `kill` reach it. Windows can only wait for it."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Rowsight needs Python 3.14 or later, and this is {sys.version.split()[0]}.")
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        # The browser tests mostly wait, so the whole suite runs a few files at a time.
        # In the order of their folders, a worker starts the extension's browser only once.
        run("-m", "pytest", *(arguments[1:] or ["--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder"]))
    else:
        install("")
        names_command = arguments and not arguments[0].startswith("-")
        run("-m", "rowsight", *(arguments if names_command else ["start", *arguments]))


if __name__ == "__main__":
    main()
