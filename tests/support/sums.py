"""Answers worked out by brute force, independently of the product's solver."""

from itertools import combinations, product


def signed_sums(values, target, sizes):
    """Each way to add and subtract to the target, as [(sign, place in the hand), ...]."""
    for size in sizes:
        for places in combinations(range(len(values)), size):
            for signs in product("+-", repeat=size):
                terms = sorted(zip(signs, places, strict=True))
                total = sum(values[place] * (1 if sign == "+" else -1) for sign, place in terms)
                if terms[0][0] == "+" and total == target:
                    yield terms


def right_terms(values, target, fewest=2):
    return next(signed_sums(values, target, range(fewest, len(values) + 1)), None)


def wrong_terms(values, target, count=2):
    return next(
        [("+", place) for place in places]
        for places in combinations(range(len(values)), count)
        if sum(values[place] for place in places) != target
    )


def tokens(terms, ids):
    (_, first), *rest = terms
    return [ids[first], *(token for sign, place in rest for token in (ids[place], sign))]
