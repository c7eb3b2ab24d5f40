"""Makes the files and the world that the manual speaks of, in the present folder.

usage: stage.py CITYBAKE
"""
import json
import struct
import subprocess
import sys
from pathlib import Path

from pages import ROOT, blocks

NAV_ONLY = {"type": "box", "size": [1, 1, 1], "position": [33, 0.5, 80], "affects": ["nav"]}
NAMED = [
    {"type": "region", "name": "gate", "position": [33, 1, 70], "size": [4, 4, 2]},
    {"type": "region", "name": "market", "position": [33, 1, 90], "size": [4, 4, 2]},
    {"type": "link", "kind": "ladder", "from": [33, 0, 60], "to": [33, 0, 64]},
    NAV_ONLY | {"when": {"bridge": ["down"]}},
    NAV_ONLY | {"zone": "heist"},
]
SQUARE = "v -9 -9 0\nv 600 -9 0\nv 600 600 0\nv -9 600 0\nf 1 2 3 4\n"


def citybake(*words):
    subprocess.run([sys.argv[1], *words], check=True, stdout=subprocess.DEVNULL)


def write_face():
    """One triangle that grows for a second."""
    Path("face.bin").write_bytes(struct.pack("<11f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1))
    floats = {"bufferView": 0, "componentType": 5126}
    Path("face.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "face.bin", "byteLength": 44}],
        "bufferViews": [{"buffer": 0, "byteLength": 44}],
        "accessors": [floats | {"type": "VEC3", "count": 3},
                      floats | {"type": "SCALAR", "count": 2, "byteOffset": 36}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}],
        "nodes": [{"mesh": 0}],
        "animations": [{"name": "Talk", "samplers": [{"input": 1, "output": 1}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}]}))


def write_city():
    for folder in ("city", "source", "."):
        citybake("generate", "-o", folder, "--tiles", "2x2")
    scene = json.loads(Path("city.json").read_text())
    scene["states"]["bridge"] = ["up", "down"]
    scene["materials"]["road"]["cost"] = 1
    scene["zones"] = {"heist": {"kind": "mission"}}
    Path("city.json").write_text(json.dumps(scene))
    citybake("build", "city.json", "-o", "yesterday", "--only", "nav")
    scene["objects"] += NAMED
    scene["vertex_animations"] = [{"name": "greeting", "file": "face.gltf"}]
    Path("city.json").write_text(json.dumps(scene))
    citybake("build", "city.json", "-o", "world")
    citybake("check", "world", "--write-baseline", "source/known.json")


def write_meshes():
    Path("survey.obj").write_text(SQUARE)
    floor = {"type": "box", "size": [140, 1, 60], "position": [60, -0.5, -20]}
    Path("level.json").write_text(json.dumps({"version": 1, "objects": [floor]}))
    citybake("build", "level.json", "-o", "level", "--only", "art")
    citybake("export", "level", "--what", "art", "-o", "level.glb")


def write_bots():
    scene, gang = [text for _, text in blocks(ROOT / "docs/bot_data.md", "json")][:2]
    Path("scene.json").write_text(scene)
    Path("gang.json").write_text(gang)


write_face()
write_city()
write_meshes()
write_bots()
