#!/usr/bin/env python
"""The `trekant` command, for use from a checkout."""

from trekant.cli import main

if __name__ == "__main__":
    main()
