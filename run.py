"""Set up .venv when it is missing or stale, then run fitline, its bot or its tests from it.

python run.py predict --xbar 49.5 …    any `fitline` command
python run.py bot                      the Discord bot
python run.py test                     the tests
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")


def install(extra: str) -> None:
    # A strict editable install links each file, so it goes stale when one is added.
    sources = sorted(str(path) for folder in ("core", "tools", "bot") for path in (ROOT / folder).rglob("*.py"))
    recipe = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes() + str(sources).encode()
    digest, stamp = hashlib.sha256(recipe).hexdigest(), VENV / f"installed{extra}"
    if stamp.exists() and stamp.read_text() == digest and (ROOT / "build").exists():
        return
    print("Installing into .venv …", file=sys.stderr)
    if not SCRIPTS.exists():
        venv.create(VENV, with_pip=True)
    pip = [SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt"]
    editable = ["--editable", f".{extra}", "--config-settings", "editable_mode=strict"]
    subprocess.run([*pip, *editable], cwd=ROOT, stdout=sys.stderr, check=True)
    subprocess.run([SCRIPTS / "python", "-m", "compileall", "-q", *ROOT.glob("build/__editable__*")], check=True)
    stamp.write_text(digest)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has checked the version
        sys.exit("fitline needs Python 3.11 or newer.")
    if words[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([SCRIPTS / "python", "-m", "pytest", *words[1:]], cwd=ROOT)
    install("")
    command = [str(SCRIPTS / "fitline-bot")] if words == ["bot"] else [str(SCRIPTS / "fitline"), *words]
    if os.name == "posix":
        os.execv(command[0], command)  # So that signals reach the program itself.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
