"""Hands one of the targets to atheris: main.py TARGET CORPUS [libFuzzer's options]."""

import sys
from pathlib import Path

import atheris

sys.path.append(str(Path(__file__).parent.parent / "tests"))

with atheris.instrument_imports(include=["ponnuki"]):
    from fuzz_targets import SEEDS, TARGETS

name = sys.argv.pop(1)
for number, seed in enumerate(SEEDS[name]):
    Path(sys.argv[1], f"seed-{number}").write_bytes(seed)
atheris.Setup(sys.argv, TARGETS[name])
atheris.Fuzz()
