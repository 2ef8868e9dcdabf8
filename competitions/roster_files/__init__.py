"""Reading roster files: bytes to grids of text, and those to pupils. `enrolling` stores them.

There are two steps, and neither uses the database. `files.unpack` turns uploads, zips and workbooks
into `Grid`s, within `limits.py`. `reader.read`, which is the place to start, turns those into a
`listed.Roster`. It treats the grids either as a set of linked files, such as OneRoster's
(`sets.py`), or as separate lists of pupils (`lists.py`).

A file that cannot be used raises `Unreadable`, whose message says what to do. Where choosing the
columns would help, it is an `Unclear`.
"""
