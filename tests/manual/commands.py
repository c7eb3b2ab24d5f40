"""Runs each command in the manual. A page runs in order, in its own copy of the stage.

usage: commands.py BUILD_FOLDER STAGE
"""
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from pages import pages

BUILD, STAGE = Path(sys.argv[1]), Path(sys.argv[2])
COMMAND = re.compile(r"^ *(?:\$ )?(?:build/)?((?:citybake|examples/\w+) .*?)(?: &&| \|\|.*)?$", re.M)

# These keep cities and pictures small, and caches shared.
SMALLER = {"generate": {"--tiles": "2x2", "--seed": "1"}, "--camera": {"--size": "256", "--samples": "1"}}

# A query may answer no, but nothing else may.
MAY_SAY_NO = {"path", "nearest", "raycast", "diff"}


def shrink(words):
    for mark, flags in SMALLER.items():
        for flag, value in flags.items() if mark in words else ():
            if flag in words:
                words[words.index(flag) + 1] = value
            else:
                words += [flag, value]
    for flag in ("--cache", "--farm", "--farm-partition", "--farm-time", "--farm-threads"):
        if flag in words and words[1] == "build":  # test_slurm.sh runs the farm.
            del words[words.index(flag):words.index(flag) + 2]
    return words


def serves(words, folder):
    """The viewer runs until it is stopped, so it passes once it has printed its address."""
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True) as server:
        said = server.stdout.readline()
        server.terminate()
    return None if "http://" in said else said


def failure(line, folder):
    words = shrink(shlex.split(line, comments=True))
    words[0] = str(BUILD / words[0])
    if words[1] == "view":
        return serves(words, folder)
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=300)
    passed = done.returncode == 0 or done.returncode == 1 and words[1] in MAY_SAY_NO
    return None if passed else f"exit code {done.returncode}\n{done.stdout[-400:]}{done.stderr[-400:]}"


ran = failed = 0
for page in pages():
    lines = COMMAND.findall(page.read_text(encoding="utf-8").replace("\\\n", " "))
    folder = STAGE.with_name(page.stem)
    if lines:
        shutil.copytree(STAGE, folder)
    for line in lines:
        ran += 1
        if why := failure(line, folder):
            failed += 1
            print(f"{page.name}: {line}\n{why}")
print(f"{ran} commands, {failed} failed")
sys.exit(failed > 0 or ran == 0)
