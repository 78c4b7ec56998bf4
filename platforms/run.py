"""Runs the tests on another platform: `run.py windows|arm [PYTEST ARGUMENTS]`.

The Makefile calls it from the project's root, with the interpreter of .venv.
"""

import sys
from subprocess import CalledProcessError

from arm import Arm
from windows import Windows

TARGETS = {target.name: target for target in (Windows, Arm)}

if __name__ == "__main__":
    target = TARGETS[sys.argv[1]]()
    try:
        target.prepare()
    except CalledProcessError as error:
        sys.exit(str(error))
    sys.exit(target.test(sys.argv[2:]))
