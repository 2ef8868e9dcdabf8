"""The server's lasting name on the school's network, and whether tablets can find it.

A laptop's address changes, but printed cards must go on working. So `serve` announces a name such
as `oy-k7m3xb.local` by multicast DNS, over IPv4. `naming.py` chooses it at start-up, and
`announcer.py`, which to read first, keeps it announced from a thread of the jobs process. Other
processes learn how that is going from a file (`state.py`). `lessons.address` decides which links
use the name.
"""
