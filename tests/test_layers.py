import re
from pathlib import Path

import ponnuki

LAYERS = [
    "__main__",
    "cli",
    "contest",
    "sgf",
    "problems life board",
    "render",
    "coordinates text",
    "_core",
    "arrays",
    "errors _types",
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}


def test_imports_point_one_way():
    package = Path(ponnuki.__file__).parent
    for path in package.rglob("*"):
        owner = path.relative_to(package).parts[0].split(".")[0]
        if path.suffix not in (".py", ".pyi", ".pyx", ".pxd") or owner == "__init__":
            continue
        text = path.read_text("utf-8")
        names = re.findall(r"^ *from ponnuki\.(\w+)", text, re.M)
        names += ", ".join(re.findall(r"^ *from ponnuki import (.*)", text, re.M)).split(", ")
        for name in set(names) - {"", "__version__", owner}:
            assert DEPTH[name] > DEPTH[owner], f"{path} imports {name}"
