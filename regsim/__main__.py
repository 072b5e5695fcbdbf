"""`python -m regsim`."""

import sys

from regsim.cli import main

if __name__ == "__main__":
    sys.exit(main())
