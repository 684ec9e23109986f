"""Install nnviz into .venv beside this file, then start it. Needs only Python 3.11 or newer.

python run.py [ARGUMENTS]         what `nnviz [ARGUMENTS]` does
python run.py test [ARGUMENTS]    run the tests
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Skip pip while nothing has changed, so that later starts are quick and need no internet."""
    wanted = (PROJECT / "requirements.txt").read_bytes() + (PROJECT / "pyproject.toml").read_bytes()
    receipt = ENVIRONMENT / f"installed{extra}.txt"
    if receipt.exists() and receipt.read_bytes() == wanted:
        return
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    command = [str(PYTHON), "-m", "pip", "install", "-r", "requirements.txt", "-e", f".{extra}"]
    if subprocess.call(command, cwd=PROJECT):
        sys.exit("The installation failed; pip's message above says why.")
    receipt.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=PROJECT)
    install("")
    return subprocess.call([str(PYTHON), "-m", "nnviz", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
