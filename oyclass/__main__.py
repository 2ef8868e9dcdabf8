"""`python -m oyclass`."""

from oyclass.cli import main

main()
