"""Everything that a child can choose or unlock, and its price in stars."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Thing(NamedTuple):
    slot: str
    """The field of a `Look` that it fills."""
    key: str
    """Stored in the database, so never change it. Except for a colour, it is also the art's id."""
    price: int
    name: "StrOrPromise"


ALWAYS_FILLED = ("character", "colour")

# A child earns about 20 stars a minute. The cheapest take one game, and the dearest half a year.
_THINGS = (
    Thing("character", "fox", 0, pgettext_lazy("wardrobe", "Fox")),
    Thing("character", "cat", 0, pgettext_lazy("wardrobe", "Cat")),
    Thing("character", "pup", 0, pgettext_lazy("wardrobe", "Puppy")),
    Thing("character", "panda", 0, pgettext_lazy("wardrobe", "Panda")),
    Thing("character", "dragon", 0, pgettext_lazy("wardrobe", "Dragon")),
    Thing("character", "unicorn", 0, pgettext_lazy("wardrobe", "Unicorn")),
    Thing("character", "axolotl", 0, pgettext_lazy("wardrobe", "Axolotl")),
    Thing("character", "monster", 0, pgettext_lazy("wardrobe", "Monster")),
    Thing("colour", "orange", 0, pgettext_lazy("wardrobe", "Orange")),
    Thing("colour", "blue", 0, pgettext_lazy("wardrobe", "Blue")),
    Thing("colour", "pink", 0, pgettext_lazy("wardrobe", "Pink")),
    Thing("colour", "green", 0, pgettext_lazy("wardrobe", "Green")),
    Thing("colour", "purple", 0, pgettext_lazy("wardrobe", "Purple")),
    Thing("colour", "yellow", 0, pgettext_lazy("wardrobe", "Yellow")),
    Thing("colour", "teal", 0, pgettext_lazy("wardrobe", "Teal")),
    Thing("colour", "red", 0, pgettext_lazy("wardrobe", "Red")),
    Thing("colour", "grey", 0, pgettext_lazy("wardrobe", "Grey")),
    Thing("hat", "party", 25, pgettext_lazy("wardrobe", "Party hat")),
    Thing("hat", "bow", 50, pgettext_lazy("wardrobe", "Big bow")),
    Thing("hat", "cap", 125, pgettext_lazy("wardrobe", "Cap")),
    Thing("hat", "beanie", 250, pgettext_lazy("wardrobe", "Bobble hat")),
    Thing("hat", "flowers", 400, pgettext_lazy("wardrobe", "Flower crown")),
    Thing("hat", "headphones", 600, pgettext_lazy("wardrobe", "Headphones")),
    Thing("hat", "cowboy", 750, pgettext_lazy("wardrobe", "Cowboy hat")),
    Thing("hat", "pirate", 1250, pgettext_lazy("wardrobe", "Pirate hat")),
    Thing("hat", "wizard", 2000, pgettext_lazy("wardrobe", "Wizard hat")),
    Thing("hat", "viking", 2500, pgettext_lazy("wardrobe", "Viking helmet")),
    Thing("hat", "helmet", 4000, pgettext_lazy("wardrobe", "Space helmet")),
    Thing("hat", "crown", 10000, pgettext_lazy("wardrobe", "Crown")),
    Thing("face", "glasses", 0, pgettext_lazy("wardrobe", "Glasses")),
    Thing("face", "moustache", 100, pgettext_lazy("wardrobe", "Moustache")),
    Thing("face", "patch", 300, pgettext_lazy("wardrobe", "Eye patch")),
    Thing("face", "shades", 500, pgettext_lazy("wardrobe", "Sunglasses")),
    Thing("face", "mask", 1000, pgettext_lazy("wardrobe", "Hero mask")),
    Thing("face", "snorkel", 2000, pgettext_lazy("wardrobe", "Diving mask")),
    Thing("face", "starry", 5000, pgettext_lazy("wardrobe", "Star glasses")),
    Thing("clothes", "scarf", 0, pgettext_lazy("wardrobe", "Scarf")),
    Thing("clothes", "stripes", 75, pgettext_lazy("wardrobe", "Stripy top")),
    Thing("clothes", "football", 200, pgettext_lazy("wardrobe", "Football kit")),
    Thing("clothes", "dungarees", 400, pgettext_lazy("wardrobe", "Dungarees")),
    Thing("clothes", "tutu", 600, pgettext_lazy("wardrobe", "Tutu")),
    Thing("clothes", "karate", 1000, pgettext_lazy("wardrobe", "Karate suit")),
    Thing("clothes", "cape", 1500, pgettext_lazy("wardrobe", "Hero cape")),
    Thing("clothes", "wings", 3000, pgettext_lazy("wardrobe", "Butterfly wings")),
    Thing("clothes", "armour", 4000, pgettext_lazy("wardrobe", "Armour")),
    Thing("clothes", "jetpack", 7500, pgettext_lazy("wardrobe", "Jet pack")),
    Thing("held", "balloon", 25, pgettext_lazy("wardrobe", "Balloon")),
    Thing("held", "pencil", 100, pgettext_lazy("wardrobe", "Pencil")),
    Thing("held", "lolly", 200, pgettext_lazy("wardrobe", "Lollipop")),
    Thing("held", "ball", 300, pgettext_lazy("wardrobe", "Ball")),
    Thing("held", "icecream", 750, pgettext_lazy("wardrobe", "Ice cream")),
    Thing("held", "wand", 1500, pgettext_lazy("wardrobe", "Magic wand")),
    Thing("held", "guitar", 2500, pgettext_lazy("wardrobe", "Guitar")),
    Thing("held", "sword", 5000, pgettext_lazy("wardrobe", "Sword")),
    Thing("held", "trophy", 12500, pgettext_lazy("wardrobe", "Trophy")),
    Thing("scene", "meadow", 50, pgettext_lazy("wardrobe", "Meadow")),
    Thing("scene", "beach", 250, pgettext_lazy("wardrobe", "Beach")),
    Thing("scene", "sea", 500, pgettext_lazy("wardrobe", "Under the sea")),
    Thing("scene", "rainbow", 1250, pgettext_lazy("wardrobe", "Rainbow")),
    Thing("scene", "castle", 2000, pgettext_lazy("wardrobe", "Castle")),
    Thing("scene", "stage", 3000, pgettext_lazy("wardrobe", "On stage")),
    Thing("scene", "space", 6000, pgettext_lazy("wardrobe", "Outer space")),
    Thing("scene", "gold", 15000, pgettext_lazy("wardrobe", "Superstar")),
)
THINGS = {each.key: each for each in _THINGS}
