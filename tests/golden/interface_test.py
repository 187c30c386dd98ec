"""Compares what programs rely on with interface.txt, which may only grow.

interface_test.py BRICKYARD        Fails if a line of it no longer holds, or something is not listed.
interface_test.py BRICKYARD --add  Adds what is not listed.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
HEADER = HERE / "../../runtime/c/include/brickyard/brickyard.h"
LISTED = HERE / "interface.txt"
# Between them, these give every key of every answer. They run in a copy of format-1.
RUNS = [
    "--version",
    "new room",
    "check faulty.level.json lost.level.json",
    "bake faulty.level.json -o before.bricks --ground 0",
    "bake lamp.level.json -o lamp.bricks",
    "bake lamp.level.json shrub.level.json lost.level.json -o many/",
    "bake lamp.level.json -o lamp.shard --shard 1/1",
    "merge lamp.shard -o merged.bricks",
    "info golden.bricks",
    "info lost.bricks",
    "diff before.bricks lamp.bricks",
    "verify golden.bricks",
    "verify cut.bricks",
    "dump before.bricks",
    "export lamp.bricks -o lamp.obj",
    "export lamp.bricks -o lamp.vox",
    "play golden.bricks golden.scenario.json",
    "play golden.bricks debris.scenario.json faulty.level.json",
    "play golden.bricks debris.scenario.json",
    "play lamp.bricks defaults.scenario.json --frames film --size 8x8 --view albedo",
    "render lamp.bricks -o lamp.png --size 8x8 --view albedo --renderer mesh",
    "style crypt -o crypt.json",
    "schema level -o level.schema.json",
    "schema scenario -o scenario.schema.json",
    *(f"completion {shell}" for shell in ("bash", "zsh", "fish")),
]
FAULTY_LEVEL = {
    "format": 1,
    "voxel_size": 0.05,
    "objects": [{"type": "box", "size": [0.3, 0.1, 0.3]},
                {"type": "veneer", "size": [1, 1, 1], "faces": ["+y"], "material": "tile"},
                {"type": "box", "position": [0, 1, 0], "size": [0.1, 0.1, 0.1]}],
    "budgets": {"package_bytes": 1e9, "voxels": 1e9, "resident_bytes": 1e9, "chunk_quads": 1e9},
}
DEBRIS_SCENARIO = {"format": 1, "steps": [{"op": "ray", "from": [14.5, 5, 9.5], "dir": [0, -1, 0]},
                                          {"op": "shoot", "from": [14.5, 5, 9.5], "dir": [0, -1, 0], "power": 500}]}
# The keys of these are names of materials, sections or faces.
TABLES = {"removed_by_material", "sections", "veneers"}


def header_lines() -> Iterator[str]:
    """The sizes and offsets of structs are in tests/platforms/layout.txt."""
    code = " ".join(re.sub(r"/\*.*?\*/", "", HEADER.read_text("utf-8"), flags=re.S).split())
    for head, parameters in re.findall(r"(?:BY_API|typedef) ((?:const )?\w+\** by_\w+)\((.*?)\);", code):
        types = ", ".join(re.sub(r" \w+(?=\[|$)", "", parameter) for parameter in parameters.split(", "))
        yield f"C: {head}({types})"
    constants = r"BY_\w+ = \w+|#define BY_VERSION_\w+|#define BY_(?!API)\w+ \w+"
    yield from (f"C: {constant}" for constant in re.findall(constants, code))
    for struct, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", code):
        for kind, names in re.findall(r"((?:const )?\w+\**) ([^;]*);", body):
            yield from (f"C: {struct}.{name}: {kind}" for name in names.split(", ") if not name.startswith("reserved"))


def flag_lines(program: str) -> Iterator[str]:
    overview = subprocess.check_output([program, "--help"], text=True)
    for command in re.findall(r"^  (\w+)  ", overview, re.M):
        yield f"{command}:"
        options = subprocess.check_output([program, command, "--help"], text=True).split("\nExamples:")[0]
        for names, value in re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*|[A-Z]+)(?: (\S+))?", options, re.M):
            for name in names.split(", ") if names.startswith("-") else []:
                choices = value.split("|") if "|" in value else ["VALUE" if value else ""]
                yield from (f"{command}: {name} {choice}".rstrip() for choice in choices)


def key_paths(path: str, value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from key_paths(f"{path}.{'*' if path.rpartition('.')[2] in TABLES else key}", inner)
    elif isinstance(value, list):
        for item in value:
            yield from key_paths(f"{path}[{item.get('op', '') if isinstance(item, dict) else ''}]", item)
    elif value is not None:
        yield f"{path} {'truth' if isinstance(value, bool) else 'text' if isinstance(value, str) else 'number'}"


def answer_lines(program: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(HERE / "format-1", Path(scratch) / "files")
        (folder / "faulty.level.json").write_text(json.dumps(FAULTY_LEVEL))
        (folder / "debris.scenario.json").write_text(json.dumps(DEBRIS_SCENARIO))
        (folder / "cut.bricks").write_bytes((folder / "golden.bricks").read_bytes()[:-1])
        for words in map(str.split, RUNS):
            run = subprocess.run([program, *words, "--json"], cwd=folder, capture_output=True, check=False)
            assert run.returncode in (0, 1, 2), f"{words}: {run.stderr.decode()}"
            yield from key_paths(f"{words[0]}: JSON ", json.loads(run.stdout))


def main(program: str, add: bool) -> str | None:
    listed = set(LISTED.read_text("utf-8").splitlines())
    found = {*header_lines(), *flag_lines(program), *answer_lines(program)}
    if add:
        listed |= found
        LISTED.write_text("".join(line + "\n" for line in sorted(listed)), "utf-8")
    faults = [f"Gone, which breaks the programs that use it: {line}" for line in sorted(listed - found)]
    faults += [f"New, and kept for good once you list it with --add: {line}" for line in sorted(found - listed)]
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(str(Path(sys.argv[1]).resolve()), "--add" in sys.argv[2:]))
