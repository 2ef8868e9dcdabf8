"""The `oyclass` commands, apart from those that run the server.

Each is a module in `commands/`, built on `base.Command`. Its `details` are printed by `--help`, and
are the only reference for its input and output. With `--json`, standard output holds only JSON, and
`tests/released` guards its keys.
"""
