"""guide_test.py ROOT: checks that the code in the programmer's guides stands in the samples, which are compiled."""

import re
import sys
from pathlib import Path

SAMPLES = {"c": "breach.c", "cpp": "replicate.cpp", "csharp": "Breach.cs", "cmake": "CMakeLists.txt"}


def words(code: str) -> str:
    return " ".join(code.split())


def strays(root: Path, page: str) -> list[str]:
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", (root / "docs" / page).read_text("utf-8"), re.M | re.S)
    assert blocks, f"{page} has no code"
    return [
        f"{page} has code that {SAMPLES[language]} does not:\n{code}"
        for language, code in blocks
        if language != "sh" and words(code) not in words((root / "samples/embed" / SAMPLES[language]).read_text("utf-8"))
    ]


if __name__ == "__main__":
    faults = [fault for page in ("embedding.md", "replication.md") for fault in strays(Path(sys.argv[1]), page)]
    sys.exit("\n".join(faults) or 0)
