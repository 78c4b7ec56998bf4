"""`python -m ponnuki`."""

import sys

from ponnuki.cli import main

if __name__ == "__main__":
    sys.exit(main())
