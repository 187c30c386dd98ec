"""Writes Native.cs from brickyard.h.

generate.py                  Rewrites Native.cs.
generate.py --check          Fails if Native.cs is out of date.
generate.py --layout FOLDER  Writes layout.c and Layout.cs, which print every struct's size and offsets.
"""

import re
import sys
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
HEADER = re.sub(r"/\*.*?\*/", "", (HERE / "../../runtime/c/include/brickyard/brickyard.h").read_text(), flags=re.S)
PLAIN = {"void": "void", "char": "byte", "bool": "Bool", "float": "float", "double": "double", "int32_t": "int",
         "uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong"}
# C# has fixed arrays of numbers alone, so one of structs is its first item, in a struct of the right size.
ITEM_BYTES = {"by_vec3": 24, "by_voxel": 8}
# The pointers through which a function gives one value. Any other stands for an array, or may be null.
RESULTS = {"world", "state", "mesher", "character", "copy", "level", "hit", "debris", "count", "mesh", "changes",
           "textures", "memory", "light", "voxel", "pose", "info", "events", "number", "resident"}
INPUTS = {"def", "command", "motion", "input", "sweep", "view"}


class Variable(NamedTuple):
    base: str
    stars: str
    name: str
    length: str


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.lower().removeprefix("by_").split("_"))


def type_name(base: str) -> str:
    return PLAIN.get(base) or "By" + pascal(base)


def variables(declaration: str) -> list[Variable]:
    base, stars, names = re.findall(r"^\s*(?:const )?(\w+)(\**) (.*)", declaration, re.S)[0]
    return [Variable(base, stars, name, length) for name, length in re.findall(r"(\w+)(?:\[(\d+)\])?", names)]


def type_of(variable: Variable) -> str:
    return "IntPtr" if variable.base.endswith("_fn") else type_name(variable.base) + variable.stars


def field(variable: Variable) -> str:
    kind, name = type_of(variable), pascal(variable.name)
    if not variable.length:
        return f"  public {kind} {name};"
    if variable.base in PLAIN:
        return f"  public fixed {kind} {name}[{variable.length}];"
    return f"  public {kind}Array{variable.length} {name};"


def array(base: str, length: str) -> str:
    item = type_name(base)
    return (f"[StructLayout(LayoutKind.Sequential, Size = {ITEM_BYTES[base] * int(length)})]\n"
            f"public unsafe struct {item}Array{length} {{\n  {item} first;\n  public {item} this[int index] {{\n"
            f"    get {{\n      if ((uint)index >= {length}) throw new IndexOutOfRangeException();\n"
            f"      fixed ({item}* items = &first) return items[index];\n    }}\n  }}\n}}")


def parameters(text: str) -> str:
    def one(variable: Variable) -> str:
        kind = type_of(variable)
        if variable.stars and variable.name in RESULTS | INPUTS:
            kind = ("out " if variable.name in RESULTS else "ref ") + kind[:-1]
        return f"{kind} {variable.name}"

    return "" if text == "void" else ", ".join(one(variables(part)[0]) for part in text.split(","))


def structs() -> dict[str, list[Variable]]:
    return {name: [variable for line in body.split(";")[:-1] for variable in variables(line)]
            for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", HEADER, re.S)}


def binding() -> str:
    parts = ["// Made by generate.py from brickyard.h, which says what everything means.\n"
             "using System;\nusing System.Runtime.InteropServices;\n\nnamespace Brickyard {"]
    for name, body in re.findall(r"typedef enum (\w+) \{(.*?)\}", HEADER, re.S):
        members = re.findall(r"(\w+) = (\d+)", body)
        prefix = commonprefix([key.split("_") for key, _ in members])
        values = "".join(f"  {pascal('_'.join(key.split('_')[len(prefix):]))} = {value},\n" for key, value in members)
        parts.append(f"public enum {type_name(name)} {{\n{values}}}")
    for result, name, text in re.findall(r"typedef (\w+) (\w+_fn)\((.*?)\);", HEADER):
        parts.append("[UnmanagedFunctionPointer(CallingConvention.Cdecl)]\n"
                     f"public unsafe delegate {type_name(result).replace('Bool', 'byte')} {type_name(name)}({parameters(text)});")
    arrays = {(it.base, it.length) for fields in structs().values() for it in fields if it.length and it.base not in PLAIN}
    parts += [array(*key) for key in sorted(arrays)]
    for name, fields in structs().items():
        parts.append(f"public unsafe struct {type_name(name)} {{\n" + "\n".join(map(field, fields)) + "\n}")
    constants = re.findall(r"^#define (BY_\w+) (\d+)$", HEADER, re.M)
    parts.append("public static unsafe class Native {" +
                 "".join(f"\n  public const int {pascal(name)} = {value};" for name, value in constants))
    for head, text in re.findall(r"^BY_API (.*?)\((.*?)\);", HEADER, re.M | re.S):
        function = variables(head)[0]
        parts.append(f'  [DllImport("brickyard", EntryPoint = "{function.name}", CallingConvention = CallingConvention.Cdecl)]\n'
                     f"  public static extern {type_of(function)} {pascal(function.name)}({parameters(text)});")
    return "\n\n".join(parts) + "\n}\n\n}\n"


def write_layouts(folder: Path) -> None:
    c, sharp = "", ""
    for name, fields in structs().items():
        c += f'printf("{name} %zu\\n", sizeof({name}));\n'
        sharp += f'Console.WriteLine("{name} " + sizeof({type_name(name)}));\n'
        for it in (it for it in fields if it.name != "reserved"):
            c += f'printf("  {it.name} %zu\\n", offsetof({name}, {it.name}));\n'
            sharp += f'Console.WriteLine("  {it.name} " + Marshal.OffsetOf<{type_name(name)}>("{pascal(it.name)}"));\n'
    includes = "#include <stddef.h>\n#include <stdio.h>\n#include <brickyard/brickyard.h>\n"
    usings = "using System;\nusing System.Runtime.InteropServices;\nusing Brickyard;\n"
    (folder / "layout.c").write_text(f"{includes}int main(void) {{\n{c}}}\n")
    (folder / "Layout.cs").write_text(f"{usings}unsafe class Layout {{\nstatic void Main() {{\n{sharp}}}\n}}\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            (HERE / "Native.cs").write_text(binding())
        case ["--check"]:
            sys.exit(0 if (HERE / "Native.cs").read_text() == binding() else "Native.cs is out of date: run generate.py")
        case ["--layout", folder]:
            write_layouts(Path(folder))
        case _:
            sys.exit(__doc__)
