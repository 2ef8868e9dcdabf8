"""The processes behind `oyclass serve`: a door that owns the port, and its children.

The door (`door.py`, to read first) passes each accepted socket to the play process or the pages
process, by its first request. A third child runs the jobs. `roles.py` says what each does. A
child's "line" is its socket pair to the door. The "link" joins play to pages, for `live.desk`.

The door restarts a child that ends, and a child ends when the door does. On Linux children are
forks of the door, so it imports little, and migrates in a process that then ends.
"""
