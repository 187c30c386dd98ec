"""keys_test.py BRICKYARD: fails if a schema has a key, a kind or a choice that no frozen file uses."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Shape = dict[str, Any]
HERE = Path(__file__).resolve().parent


def key_feature(owner: str, key: str) -> str:
    return f'the key "{key}" of {owner}'


def choice_feature(names: list[str], name: str) -> str:
    """One use of a choice is enough for all keys that have the same list."""
    return f'the choice "{name}" among {", ".join(names)}'


class Schema:
    def __init__(self, program: str, name: str) -> None:
        self.root: Shape = json.loads(subprocess.check_output([program, "schema", name]))
        item = self.root["definitions"]["item"]
        self.kind_key: str = item["required"][0]
        self.kinds: dict[str, Shape] = {case["title"]: case["then"] for case in item["allOf"]}
        self.shared = set.intersection(*(set(kind["properties"]) for kind in self.kinds.values()))

    def owner(self, kind: str, key: str) -> str:
        return "every kind" if key in self.shared else kind

    def offered(self, shape: Shape, path: str) -> Iterator[str]:
        for name in shape.get("enum", []):
            yield choice_feature(shape["enum"], name)
        for key, inner in shape.get("properties", {}).items():
            yield key_feature(self.owner(path, key) if path in self.kinds else path, key)
            yield from self.offered(inner, f"{path}.{key}")
        for inner in [*shape.get("anyOf", []), shape.get("items"), shape.get("additionalProperties")]:
            if inner:
                yield from self.offered(inner, path)

    def used(self, shape: Shape, path: str, value: object) -> Iterator[str]:
        if "$ref" in shape and isinstance(value, dict):
            path = value[self.kind_key].lower()
            shape = self.kinds[path]
            yield f"the kind {path}"
        if "enum" in shape and isinstance(value, str):
            yield choice_feature(shape["enum"], value.lower())
        for inner in shape.get("anyOf", []):
            yield from self.used(inner, path, value)
        for item in value if isinstance(value, list) and "items" in shape else []:
            yield from self.used(shape["items"], path, item)
        for key, item in value.items() if isinstance(value, dict) else []:
            if "properties" in shape:
                yield key_feature(self.owner(path, key) if path in self.kinds else path, key)
                yield from self.used(shape["properties"][key], f"{path}.{key}", item)
            else:
                yield from self.used(shape["additionalProperties"], path, item)


def unused(program: str, name: str) -> list[str]:
    schema = Schema(program, name)
    features = set(schema.offered(schema.root, name))
    for kind, shape in schema.kinds.items():
        features |= {f"the kind {kind}", *schema.offered(shape, kind)}
    for file in HERE.glob(f"*/*.{name}.json"):
        features -= set(schema.used(schema.root, name, json.loads(file.read_text("utf-8"))))
    return [f"No frozen {name} uses {feature}." for feature in sorted(features)]


if __name__ == "__main__":
    faults = unused(sys.argv[1], "level") + unused(sys.argv[1], "scenario")
    sys.exit("\n".join([*faults, "Add a file that does; see docs/compatibility.md."]) if faults else 0)
