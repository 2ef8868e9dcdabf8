"""Plays the letter games in a browser, reading the cards off the screen and using easy words."""

from string import ascii_lowercase

from playwright.sync_api import expect

from games.words.dictionary import english
from tests.support.child import Child

WORDS = sorted(
    (word for word, grade in english().suggest.items() if grade <= "2" or grade == "K"),
    key=lambda word: (len(word), word),
)


def places_for(word, letters):
    """The index in `letters` of each of the word's letters, or None if one is missing."""
    left = list(letters)
    places = []
    for letter in word:
        if letter not in left:
            return None
        places.append(left.index(letter))
        left[places[-1]] = None
    return places


class Speller(Child):
    def letters(self, *zones):
        return [
            text
            for zone in zones
            for text in self.page.locator(f"{zone} .value").all_text_contents()
        ]

    def cards(self, *zones):
        return self.page.locator(", ".join(f"{zone} button" for zone in zones))

    def spell(self, word, *zones):
        for place in places_for(word, self.letters(*zones)):
            self.cards(*zones).nth(place).tap()
        self.oy()
        return word

    def word_in(self, *zones, holding=""):
        letters = self.letters(*zones)
        fits = (word for word in WORDS if len(word) > 2 and holding in word)
        return next((word for word in fits if places_for(word, letters)), None)

    def type_word(self, word):
        for letter in word:
            self.page.get_by_role("group", name="Letters").get_by_role(
                "button", name=letter, exact=True
            ).tap()

    def oy(self):
        self.page.locator(".oy:visible").tap()

    def my_turn(self):
        return self.page.locator(".keys .oy").is_visible()

    def slapspell(self):
        word = self.in_turn() and self.word_in(".given", ".hand", holding=self.letters(".given")[0])
        return word and self.spell(word, ".given", ".hand")

    spelling_bonus = slapspell

    def word_quad(self):
        word = self.in_turn() and self.word_in(".pool")
        return word and self.spell(word, ".pool")

    word_panic = word_quad

    def word_flash(self):
        if not self.word_in(".pool"):
            return False
        self.oy()
        expect(self.page.locator("output")).to_be_visible()
        expect(self.card(".pool", 2)).to_be_visible()
        return self.word_quad()

    def a_quick(self):
        pile = self.letters(".pile")
        if len(pile) < 2 or "?" in pile:
            return False
        return (ord(pile[0]) - ord(pile[1])) % 26 in (1, 2, 3, 23, 24, 25) and self.call()

    def yo_yo(self):
        """Nobody else lays a card, so the run may go up or down the alphabet."""
        (top,) = self.letters(".pile")
        near = [ascii_lowercase[(ascii_lowercase.index(top) + step) % 26] for step in range(-5, 6)]
        place = next((n for n, each in enumerate(self.letters(".hand")) if each in near), None)
        if not self.my_turn() or place is None:
            return False
        self.tap(self.card(".hand", place))
        self.oy()
        return True

    def word_line(self):
        """Spells a word from one card of the line and two from the hand."""
        line, hand = self.letters(".line"), self.letters(".hand")
        for word in (word for word in WORDS if len(word) == 3):
            rest = places_for(word[1:], hand)
            if rest and word[0] in line[:7] and self.in_turn():
                self.tap(
                    self.card(".line", line.index(word[0])), *(self.card(".hand", n) for n in rest)
                )
                self.oy()
                return True
        return False

    def surprise(self):
        """Starts a word that the hand can finish, and adds a letter each turn. True on the last."""
        if not self.my_turn():
            return False
        hand = self.letters(".hand")
        missing = "".join(self.page.locator(".word .gap").all_text_contents())
        word = "" if missing else self.word_in(".hand")
        if word is None:
            return False
        self.tap(self.card(".hand", hand.index((missing or word)[0])))
        self.type_word(word)
        self.oy()
        expect(self.page.get_by_text("Checking")).to_be_hidden()
        return len(missing) == 1

    def square(self, row, column):
        return self.page.get_by_role("button", name=f"Row {row}, column {column}.")

    def choose_tile(self):
        """Puts a tile beside the only one on the board, so that the two could be part of a word."""
        (down,), rack = self.page.locator(".tile").all_text_contents(), self.letters(".hand")
        tile, word = next(
            (tile, word)
            for word in english().accept
            for tile in rack
            if len(word) < 8 and word.isalpha() and (down + tile in word or tile + down in word)
        )
        self.tap(
            self.card(".hand", rack.index(tile)), self.square(9, 10 if down + tile in word else 8)
        )
        return tile, word

    def donkey_oaty(self):
        """Lays the first tile, and on the next turn one beside it. True after the second."""
        if not self.my_turn():
            return False
        second = self.page.locator(".tile").count() > 0
        if second:
            _, word = self.choose_tile()
            self.oy()
            self.type_word(word)
        else:
            rack = self.letters(".hand")
            self.tap(
                self.card(".hand", min(range(4), key=lambda place: rack[place] not in "aeiou"))
            )
        self.oy()
        expect(self.page.locator(".keys .oy")).to_have_count(0)
        return second
