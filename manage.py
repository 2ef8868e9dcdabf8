#!/usr/bin/env python
"""The same command as `oyclass`."""

from oyclass.cli import main

if __name__ == "__main__":
    main()
