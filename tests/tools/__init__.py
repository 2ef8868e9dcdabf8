"""Commands for developers. Some rebuild shipped files, and some measure the teaching models.

docs/performance.md has the measured figures, and each command's docstring gives its method.
"""
