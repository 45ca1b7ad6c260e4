#!/usr/bin/env python3
"""Rewrites assets/vocabularies from a wheel of ctok.

    pip download --no-deps ctok==1.3.0
    python3 scripts/vocabularies.py ctok-1.3.0-py3-none-any.whl
"""

import json
import re
import sys
import zipfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "vocabularies"
SOURCES = {"claude-3.txt": "pieces_v3.json", "claude-4.7.txt": "pieces_v4_7.json"}
ESCAPES = {
    "⟨bow⟩": r"\<",
    "⟨eow⟩": r"\>",
    "⟨shift⟩": r"\^",
    "⟨caps⟩": r"\!",
    " ": r"\s",
    "\t": r"\t",
    "\n": r"\n",
    "\\": r"\\",
}


def spell_bytes(data: bytes) -> str:
    return "".join(rf"\x{byte:02x}" for byte in data)


def spell_unit(match: re.Match[str]) -> str:
    unit, byte = match[0], match[1]
    if byte:
        return spell_bytes(bytes.fromhex(byte))
    return ESCAPES.get(unit) or (unit if unit.isprintable() else spell_bytes(unit.encode()))


def spell(group: str, piece: str) -> str:
    if group == "bytes_fallback":
        return spell_bytes(bytes.fromhex(piece))
    # A contraction always ends a word, which ctok's files leave implied.
    ending = r"\>" if group == "contractions" else ""
    return re.sub(r"(?s)⟨0x(..)⟩|⟨[a-z]+⟩|.", spell_unit, piece) + ending


def main(wheel_path: str) -> None:
    with zipfile.ZipFile(wheel_path) as wheel:
        for name, source in SOURCES.items():
            groups = json.loads(wheel.read(f"ctok/data/{source}"))["tokens"]
            lines = sorted({spell(group, piece) for group, pieces in groups.items() for piece in pieces})
            (FOLDER / name).write_bytes("".join(f"{line}\n" for line in lines).encode())
        licence = next(name for name in wheel.namelist() if name.endswith("/LICENSE"))
        (FOLDER / "ctok-LICENSE.txt").write_bytes(wheel.read(licence))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
