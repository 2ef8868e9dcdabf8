"""Makes each old name in `renamed.py` lead to the very same object as its new name.

An import hook answers for old modules, so none is loaded twice. A module that has lost a name
gets a property of that name. Nothing is imported until an old name is used.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from competitions.old_names.renamed import MEMBERS, MODULES

_ROOT = "competitions."


def module_now(name: str) -> str:
    """Today's full name for a module. It is the same name if the module has not moved."""
    start = name.removeprefix(_ROOT) if name.startswith(_ROOT) else ""
    while start:
        if start in MODULES:
            return _ROOT + MODULES[start] + name.removeprefix(_ROOT + start)
        start = start.rpartition(".")[0]
    return name


def _lost_names() -> dict[str, list[str]]:
    """The old names, by today's name of the module that they were in."""
    found: dict[str, list[str]] = {}
    for old in (*MODULES, *MEMBERS):
        found.setdefault(module_now(_ROOT + old.rpartition(".")[0]), []).append(old)
    return found


_LOST = _lost_names()


def _forwarder(old: str) -> property:
    """Setting and deleting are forwarded too, so that a patch changes what our code uses."""
    new = _ROOT + (MODULES.get(old) or MEMBERS[old])
    home, _, name = new.rpartition(".")

    def get(_module: ModuleType) -> Any:
        if old in MODULES:
            import_module(new)
        return getattr(import_module(home), name)

    return property(
        get,
        lambda _module, value: setattr(import_module(home), name, value),
        lambda _module: delattr(import_module(home), name),
    )


def _with_old_names(spec: ModuleSpec) -> ModuleType:
    """An empty module, for Python to run the source in."""
    lost = {old.rpartition(".")[2]: old for old in _LOST[spec.name]}

    def for_import_star(module: ModuleType) -> list[str]:
        public = [name for name in vars(module) if not name.startswith("_")]
        members = [name for name, old in lost.items() if old in MEMBERS]
        return [*vars(module).get("__all__", public), *members]

    properties = {name: _forwarder(old) for name, old in lost.items()}
    kind = type("module", (ModuleType,), {**properties, "__all__": property(for_import_star)})
    module: ModuleType = kind(spec.name)
    return module


class _Hook:
    """Finds both kinds of module, and is the loader of those that have moved."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if (new := module_now(name)) != name:
            from importlib.util import find_spec

            return ModuleSpec(name, self) if find_spec(new) else None  # type: ignore[arg-type]
        if name in _LOST and (spec := PathFinder.find_spec(name, path, target)):
            # Each source file has a loader of its own, so this changes no other module.
            spec.loader.create_module = _with_old_names  # type: ignore[union-attr, method-assign]
            return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        # Now, before other threads can see the empty stand-in that Python is about to make.
        import_module(module_now(spec.name))

    def exec_module(self, stand_in: ModuleType) -> None:
        # An import returns whatever is in `sys.modules` when this ends.
        module = sys.modules[stand_in.__name__] = sys.modules[module_now(stand_in.__name__)]
        # Another thread, or a caller of `module_from_spec`, may be left holding the stand-in.
        vars(stand_in)["__getattr__"] = lambda name: getattr(module, name)


def install() -> None:
    # First, or Python would find a moved package's files and load them again under the old name.
    sys.meta_path.insert(0, _Hook())
