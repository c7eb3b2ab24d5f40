"""Prints what scripts and programs can rely on, a fact to a line: the commands and their flags, the
fields that they print for a release's world, and the headers' constants.

usage: surface.py CITYBAKE RELEASE_FOLDER INCLUDE_FOLDER     it writes in the present folder
"""
import json
import os
import re
import subprocess
import sys
from pathlib import Path

COMMAND, RELEASE, INCLUDE = sys.argv[1:4]
WORLD, SCENE = f"{RELEASE}/world", f"{RELEASE}/scene"
ALONG = ["--from", "4,0,14", "--to", "48,0,14"]

# Each has a name that is never changed, since the stored facts begin with it.
RUNS = {
    "generate": ["generate", "-o", "city", "--tiles", "1x1"],
    "build": ["build", f"{SCENE}/scene.json", "-o", "built", "--explain"],
    "info": ["info", WORLD],
    "info-class": ["info", WORLD, "--class", "heron"],
    "info-swarm": ["info", WORLD, "--swarm", "weed"],
    "sizes": ["sizes", WORLD],
    "verify": ["verify", WORLD],
    "check": ["check", WORLD],
    "diff": ["diff", WORLD, "built"],
    "report": ["report", WORLD, "-o", "report.html"],
    "stream": ["stream", WORLD, "--via", "4,0,14", "--via", "48,0,14"],
    "simulate": ["simulate", WORLD, f"{SCENE}/scenario.json"],
    "nearest": ["nearest", WORLD, "--at", "4,1,14"],
    "nearest-off": ["nearest", WORLD, "--at", "20,4,20"],
    "path": ["path", WORLD, "--from", "4,0,14", "--to", "20,16,20"],
    "path-barred": ["path", WORLD, *ALONG, "--state", "act=2", "--why"],
    "path-air": ["path", WORLD, "--agent", "diver", "--from", "9,9,20", "--to", "57,-5,15"],
    "path-batch": ["path", WORLD, "--batch", f"{SCENE}/paths.txt"],
    "raycast": ["raycast", WORLD, "--from", "4,0,20", "--to", "30,0,20"],
    "spawns": ["spawns", WORLD, "--at", "40,0,18", "--radius", "50"],
    "markup": ["markup", WORLD, "--at", "12,16,20", "--radius", "20"],
    "light": ["light", WORLD, "--at", "46,3,4"],
    "animation": ["animation", WORLD, "nod", "--frame", "2", "--triangle", "0",
                  "--source", f"{SCENE}/nod.gltf"],
    "render": ["render", WORLD, "-o", "map.png"],
    "export": ["export", WORLD, "-o", "nav.obj"],
    "cache-info": ["cache", "info"],
    "cache-prune": ["cache", "prune", "--max-size", "1"],
}

# What a seeded run happens to count or find is no promise.
BY_CHANCE = re.compile(r"^simulate \.events\.|^diff \..*\[\]")


def run(*words):
    return subprocess.run([COMMAND, *words], capture_output=True, text=True,
                          env=os.environ | {"CITYBAKE_CACHE": "cache"})


def flags():
    listing = run("--help").stdout.split("Commands:")[1].split("\n\n")[0]
    for command in re.findall(r"^  (\w+(?: \w+)?)  ", listing, re.MULTILINE):
        yield f"command {command}"
        usage = run("help", *command.split()).stdout
        for line in re.findall(r"^  ((?:-\w, )?--[\w-]+)", usage, re.MULTILINE):
            yield from (f"flag {command} {flag}" for flag in line.split(", "))


def paths(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from paths(inner, f"{path}[]")
    elif value is not None:
        yield f"{path}: {({str: 'text', bool: 'flag'}).get(type(value), 'number')}"


def fields():
    for name, words in RUNS.items():
        result = run(*words, "--json")
        if result.returncode > 1:
            sys.exit(f"{' '.join(words)}: {result.stderr}")
        yield f"exit {name} {result.returncode}"
        for line in result.stdout.splitlines():
            yield from (f"field {p}" for p in paths(json.loads(line), f"{name} ") if not BY_CHANCE.match(p))


def constants():
    for header in Path(INCLUDE).glob("citybake/*.h"):
        for text in re.findall(r"^#define (CB_(?!API).*?)\s*(?://.*)?$", header.read_text(), re.MULTILINE):
            yield f"macro {' '.join(text.split())}"
        yield f"header {header.name}"


print("\n".join(sorted({*flags(), *fields(), *constants()})))
