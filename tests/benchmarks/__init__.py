"""Benchmarks of speed, memory, faults and fairness. docs/performance.md has their figures.

Each command's docstring gives its method. They build their own made-up schools in throwaway
databases, and every socket is on loopback. The modules with no command are parts that they share.
"""
