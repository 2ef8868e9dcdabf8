"""Public modules, classes, functions and attributes, and the parameters of those that are called.

Griffe reads the names from the source. Python itself gives the parameters, since it also knows
those that msgspec, a named tuple or a base class supplies.
"""

import ast
import inspect
import pkgutil
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from inspect import Parameter, Signature
from pathlib import Path

import griffe
from msgspec import Struct

PACKAGES = ("oyclass", "competitions", "games")
_MISSING = object()


class _Unpacked(griffe.Extension):
    """Griffe overlooks the names in `A, B = ...` and `self.a, self.b = ...`."""

    def on_members(self, *, node, obj, **others) -> None:
        own = [each for each in node.body if isinstance(each, ast.Assign)]
        names = [each.id for each in _unpacked(own) if isinstance(each, ast.Name)]
        for method in node.body:
            if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                inner = (each for each in ast.walk(method) if isinstance(each, ast.Assign))
                written = map(ast.unparse, _unpacked(inner))
                names += [each[5:] for each in written if re.fullmatch(r"self\.\w+", each)]
        for name in names:
            if name not in obj.members:
                obj.set_member(name, griffe.Attribute(name))


def _unpacked(assignments: Iterable[ast.Assign]) -> Iterator[ast.expr]:
    for assignment in assignments:
        for target in assignment.targets:
            if isinstance(target, ast.Tuple):
                yield from target.elts


class Source:
    def __init__(self, root: Path, packages: Sequence[str] = PACKAGES) -> None:
        loader = griffe.GriffeLoader(
            extensions=griffe.load_extensions(_Unpacked()),
            search_paths=[root],
            allow_inspection=False,
        )
        self._packages = [loader.load(name, try_relative_path=False) for name in packages]
        self._everything = loader.modules_collection

    def names(self, modules: Iterable[str] = ()) -> Iterator[str]:
        """Lines such as `games.dice.Dice.pick(self, choices)`. Values and types are left out.

        They are of these modules, or else of every one. Each is imported.
        """
        for module in [self._everything[name] for name in modules] or self._packages:
            yield from self._names_in(module)

    def _names_in(self, parent: griffe.Module | griffe.Class) -> Iterator[str]:
        yield parent.path + (_written(parent.path) if _makes_itself(parent) else "")
        for name, member in parent.members.items():
            if name.startswith("_") or (name == "migrations" and parent.is_module):
                continue
            if member.is_alias:
                if name in (getattr(parent, "exports", None) or ()):
                    yield member.path
            elif member.is_module or member.is_class:
                yield from self._names_in(member)
            else:
                yield member.path + (_written(member.path) if member.is_function else "")
        if parent.is_class:
            # What a subclass takes from our own bases is lost if it is given another base.
            for name, member in parent.inherited_members.items():
                if not name.startswith("_"):
                    yield member.path

    def broken(self, lines: Sequence[str]) -> Iterator[str]:
        for line in lines:
            path, bracket, rest = line.partition("(")
            if not self._has(path):
                yield f"gone: {path}"
            elif bracket and not _takes_the_same_calls(bracket + rest, _written(path)):
                yield f"changed: {line} is {_written(path) or 'not callable'}"

    def _has(self, path: str) -> bool:
        # Only the source shows an instance's attributes, and only Python those from a library.
        with suppress(KeyError, griffe.AliasResolutionError):
            return self._everything[path] is not None
        with suppress(KeyError, griffe.AliasResolutionError):
            return self._everything[_in_the_source(path)] is not None
        return _found(path) is not _MISSING


def _in_the_source(path: str) -> str:
    """Where a renamed class's attribute is written. Python must reach the class by this path."""
    owner, _, name = path.rpartition(".")
    found = _found(owner) if owner else None
    return f"{found.__module__}.{found.__qualname__}.{name}" if isinstance(found, type) else path


def _makes_itself(parent: griffe.Module | griffe.Class) -> bool:
    """Whether it is a class with parameters of our choosing. A library's vary with its version."""
    found = _found(parent.path)
    if not isinstance(found, type) or issubclass(found, Enum):
        return False
    ours = (each for each in found.__mro__ if each.__module__.startswith(parent.package.name))
    return issubclass(found, Struct) or any({"__init__", "__new__"} & {*vars(e)} for e in ours)


def _found(path: str) -> object:
    try:
        return pkgutil.resolve_name(path)
    except (ImportError, AttributeError):
        return _MISSING


def _written(path: str) -> str:
    """Such as `(cards, most=...) async`. Empty if it has no signature."""
    found = _found(path)
    try:
        parameters = inspect.signature(found).parameters.values()
    except (TypeError, ValueError):
        return ""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if _no_default(each) else ...)
        for each in parameters
    ]
    waits = " async" if inspect.iscoroutinefunction(found) else ""
    return str(Signature(bare)).replace("=Ellipsis", "=...") + waits


def _no_default(parameter: Parameter) -> bool:
    return parameter.default is parameter.empty


def _takes_the_same_calls(then: str, now: str) -> bool:
    if not now or then.endswith("async") != now.endswith("async"):
        return False
    old, new = _parsed(then), _parsed(now)
    old_places, new_places = ([*each.posonlyargs, *each.args] for each in (old, new))
    by_name = {each.arg for each in (*new.args, *new.kwonlyargs)}
    in_place = len(new_places) >= len(old_places) and all(
        was in old.posonlyargs or (was.arg == each.arg and each.arg in by_name)
        for was, each in zip(old_places, new_places, strict=False)
    )
    return (
        in_place
        and {each.arg for each in old.kwonlyargs} <= by_name
        and (new.vararg is not None or old.vararg is None)
        and (new.kwarg is not None or old.kwarg is None)
        and _required(new, len(old_places)) <= _required(old, len(old_places))
    )


def _parsed(written: str) -> ast.arguments:
    (function,) = ast.parse(f"def f{written.removesuffix(' async')}: pass").body
    return function.args


def _required(arguments: ast.arguments, known_by_place: int) -> set[int | str]:
    places = [*arguments.posonlyargs, *arguments.args]
    first = places[: len(places) - len(arguments.defaults)]
    named = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    return {
        *(place if place < known_by_place else each.arg for place, each in enumerate(first)),
        *(each.arg for each, default in named if default is None),
    }
