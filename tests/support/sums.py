"""Answers worked out by brute force, independently of the product's solver."""

from itertools import combinations, permutations, product


def signed_sums(values, target, sizes):
    """Yields each way to add and subtract to the target, as [(sign, index in the hand), ...]."""
    for size in sizes:
        for places in combinations(range(len(values)), size):
            for signs in product("+-", repeat=size):
                terms = sorted(zip(signs, places, strict=True))
                total = sum(values[place] * (1 if sign == "+" else -1) for sign, place in terms)
                if terms[0][0] == "+" and total == target:
                    yield terms


def right_terms(values, target, fewest=2, signs="+-"):
    """The first way to reach the target, or None. `signs` matters on a level field, which offers
    one.
    """
    ways = signed_sums(values, target, range(fewest, len(values) + 1))
    return next((terms for terms in ways if all(sign in signs for sign, _ in terms[1:])), None)


def wrong_terms(values, target, count=2, signs="+-"):
    if "+" not in signs:
        pairs = permutations(range(len(values)), 2)
        a, b = next((a, b) for a, b in pairs if 0 <= values[a] - values[b] != target)
        return [("+", a), ("-", b)]
    return next(
        [("+", place) for place in places]
        for places in combinations(range(len(values)), count)
        if sum(values[place] for place in places) != target
    )


def tokens(terms, ids):
    (_, first), *rest = terms
    return [ids[first], *(token for sign, place in rest for token in (ids[place], sign))]
