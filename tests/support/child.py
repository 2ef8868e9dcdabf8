"""Plays the number games in a browser, reading the cards off the screen as a child would."""

from itertools import combinations, permutations

from playwright.sync_api import expect

from tests.support.browser import button
from tests.support.sums import right_terms


class Child:
    """Each game's method tries to score from what is showing now, and says whether it could."""

    def __init__(self, page):
        self.page = page

    def faces(self, zone):
        """The values of the cards in a zone, with None for a wild card."""
        texts = self.page.locator(f"{zone} .value").all_inner_texts()
        return [None if text == "?" else int(text.replace("−", "-")) for text in texts]

    def card(self, zone, place):
        return self.page.locator(f"{zone} button").nth(place)

    def numbered(self, *zones):
        return [
            (value, self.card(zone, place))
            for zone in zones
            for place, value in enumerate(self.faces(zone))
            if value is not None
        ]

    def tap(self, *steps):
        for step in steps:
            name = isinstance(step, str)
            (self.page.get_by_role("button", name=step, exact=True) if name else step).tap()

    def type(self, number):
        pad = self.page.get_by_role("group", name="Numbers")
        for key in str(number).replace("-", "−"):
            pad.get_by_role("button", name=key, exact=True).tap()

    def call(self):
        """Taps OY! after a child's reaction time. A quicker call would count for the
        previous card.
        """
        self.page.wait_for_timeout(400)
        self.oy()
        return True

    def oy(self):
        self.page.locator(".keys .oy").tap()

    def in_turn(self):
        return self.page.locator("output").is_visible()

    def make_target(self, zone=".hand", most=20):
        terms = self.in_turn() and right_terms(self.faces(zone)[:12], sum(self.faces(".target")))
        if not terms or len(terms) > most:
            return False
        for step, (sign, place) in enumerate(terms):
            self.tap(*["plus" if sign == "+" else "minus"][:step], self.card(zone, place))
        self.oy()
        return True

    def slap_match(self):
        return self.make_target()

    educator_bonus = slap_match

    def set(self):
        return self.make_target(most=3)

    def number_quad(self):
        return self.make_target(".pool")

    def tots(self):
        pile = self.faces(".pile")
        higher = len(pile) == 2 and None not in pile and pile[1] > pile[0]
        return higher and self.call()

    def two_quick(self):
        *below, top = self.faces(".pile")
        made = len(below) == 2 and top in (sum(below), max(below) - min(below))
        return made and self.call()

    def fact_in(self, *zones):
        triples = permutations(self.numbered(*zones), 3)
        return next(([a[1], b[1], c[1]] for a, b, c in triples if a[0] + b[0] == c[0]), None)

    def show(self, fact):
        self.tap(fact[0], "plus", fact[1], "equals", fact[2])
        self.oy()

    def number_line(self):
        line = self.faces(".line")
        for value, card in self.numbered(".hand") if self.in_turn() else ():
            for a, b in permutations(range(5), 2):
                if None not in (line[a], line[b]) and value + line[a] == line[b]:
                    self.show([card, self.card(".line", a), self.card(".line", b)])
                    expect(self.page.get_by_text(f"your {value} will cover")).to_be_visible()
                    self.tap(self.card(".line", min({0, 1, 2} - {a, b})))
                    return True
        return False

    def high_five(self):
        if not self.in_turn():
            return False
        self.tap("Take a card")
        expect(self.page.locator(".hand button")).to_have_count(3)
        a, b, c = self.faces(".hand")
        first, second, third = (self.card(".hand", place) for place in range(3))
        self.tap(first, "plus", second, "minus", third, "equals")
        self.type(a + b - c)
        self.oy()
        return True

    def number_flash(self):
        if not self.fact_in(".pool"):
            return False
        self.oy()
        expect(self.page.locator("output")).to_be_visible()
        expect(self.card(".pool", 2)).to_be_visible()
        self.show(self.fact_in(".pool"))
        return True

    def manic(self):
        a, b = self.faces(".tops")
        card = next((c for v, c in self.numbered(".hand") if v in (a + b, abs(a - b))), None)
        if card:
            # A tap within half a second of new top cards is taken to answer the old ones.
            self.page.wait_for_timeout(600)
            self.tap(card, self.card(".tops", 0))
        return bool(card)

    def number_panic(self):
        triples = combinations(self.numbered(".pool"), 3)
        self.tap(*next([a[1], b[1], c[1]] for a, b, c in triples if a[0] + b[0] == c[0]))
        return True

    def ready(self):
        button(self.page, "✓").tap()
