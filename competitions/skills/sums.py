"""Parses a stored sum of several steps, to tell whether it needs brackets or has a power."""

import ast
from collections.abc import Iterator

from games.numbers.sums import Tree, value_of

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.MatMult: "r"}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3, "r": 3}


def read(written: str) -> Tree:
    """The reverse of `games.numbers.sums.write`. Python parses it, and nothing is run."""
    return _tree(ast.parse(written.replace("^", "**").replace("r", "@"), mode="eval").body)


def _tree(node: ast.expr) -> Tree:
    if isinstance(node, ast.BinOp):
        return _SIGNS[type(node.op)], _tree(node.left), _tree(node.right)
    return int(ast.literal_eval(node))


def _steps(tree: Tree) -> Iterator[tuple[str, Tree, Tree]]:
    if not isinstance(tree, int):
        yield tree
        yield from _steps(tree[1])
        yield from _steps(tree[2])


def needs_brackets(tree: Tree) -> bool:
    """Whether the sum would mean something else without brackets.

    Stored sums bracket nearly every step, so the written brackets cannot be used to tell.
    """
    for sign, left, right in _steps(tree):
        for part, first in ((left, True), (right, False)):
            if isinstance(part, int):
                continue
            inner, outer = _PRECEDENCE[part[0]], _PRECEDENCE[sign]
            # Among equals, 9 - (5 - 2) and (2 ^ 3) ^ 2 need them, and 9 + (5 - 2) does not.
            regrouped = sign == "^" if first else sign in "-/"
            if inner < outer or (inner == outer and regrouped):
                return True
    return False


def has_whole_exponent(tree: Tree) -> bool:
    for sign, _base, exponent in _steps(tree):
        if sign == "^":
            try:
                times = value_of(exponent)
            except ArithmeticError:
                continue  # A wrong answer may divide by zero, and then it has no exponent.
            if times.denominator == 1 and times >= 0:
                return True
    return False
