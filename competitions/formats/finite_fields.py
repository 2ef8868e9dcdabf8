"""Arithmetic on table numbers, for rotations in which no two entrants meet twice."""

from collections.abc import Callable
from functools import cache

Shift = Callable[[int, int, int], int]


@cache
def shift_for(size: int) -> Shift:
    """A function for a + b * c: in the finite field of this size if one exists, or else modulo the
    size."""
    prime = next((n for n in range(2, size + 1) if size % n == 0), 1)
    if prime == size or prime**size % size:
        return lambda a, b, c: (a + b * c) % size

    def add(a: int, b: int) -> int:
        """A number's digits in base `prime` are a polynomial's coefficients."""
        return (a + b) % prime + prime * add(a // prime, b // prime) if a or b else 0

    def powers_of_x(carry: int) -> list[int]:
        powers = [1]
        for _ in range(size - 2):
            overflow, power = divmod(powers[-1] * prime, size)
            for _ in range(overflow):
                power = add(power, carry)
            powers.append(power)
        return powers

    tried = (powers_of_x(carry) for carry in range(size) if carry % prime)
    powers = next(each for each in tried if len(set(each)) == size - 1)
    log = {power: n for n, power in enumerate(powers)}
    return lambda a, b, c: add(a, powers[(log[b] + log[c]) % (size - 1)]) if b and c else a
