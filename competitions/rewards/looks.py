"""How a character looks, as one short string, and the parts of the art that draw it."""

from collections.abc import Mapping
from typing import NamedTuple

CHARACTERS = ("fox", "cat", "pup", "panda", "dragon", "unicorn", "axolotl", "monster")
COLOURS = ("orange", "blue", "pink", "green", "purple", "yellow", "teal", "red", "grey")
PAWS = {"rest": "translate(79 77) rotate(12)", "cheer": "translate(82 62) rotate(10)"}
"""Where the paw that holds things is, in each pose."""


class Look(NamedTuple):
    """Each field is the id of a part in `static/art/characters.svg`, apart from the colour."""

    character: str
    colour: str
    hat: str = ""
    face: str = ""
    clothes: str = ""
    held: str = ""
    scene: str = ""

    @classmethod
    def read(cls, code: str) -> "Look":
        return cls(*code.split("."))

    @classmethod
    def first(cls, pupil: int) -> "Look":
        """The default look. Any 72 consecutive pupil ids get different ones."""
        return cls(CHARACTERS[pupil % len(CHARACTERS)], COLOURS[pupil % len(COLOURS)])

    def wearing(self, changes: Mapping[str, str]) -> "Look":
        return Look(**self._asdict() | dict(changes))

    def __str__(self) -> str:
        """As it is stored and sent, such as `fox.orange.crown..cape`."""
        return ".".join(self).rstrip(".")

    def layers(self, pose: str) -> list[tuple[str, str]]:
        """The (part, transform) pairs, back to front. `ui/character.js` must use the same order."""
        behind = [self.scene, self.clothes and f"{self.clothes}-back", f"{self.character}-back"]
        body = [f"arms-{pose}", "body", self.clothes]
        head = [self.character, f"face-{pose}", self.face, self.hat]
        still = [(part, "") for part in behind + body + head if part]
        return still + [(part, PAWS[pose]) for part in (self.held, "paw") if part and self.held]
