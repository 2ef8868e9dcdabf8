"""A picture for each pupil: what a non-reader taps, and the alias on public boards."""

import secrets

from django.utils.translation import pgettext_lazy

# `Pupil.picture` is an index into this list, so its length and order must never change.
PICTURES = (
    ("🚀", pgettext_lazy("picture", "Rocket")),
    ("🍓", pgettext_lazy("picture", "Strawberry")),
    ("🌈", pgettext_lazy("picture", "Rainbow")),
    ("⭐", pgettext_lazy("picture", "Star")),
    ("🎈", pgettext_lazy("picture", "Balloon")),
    ("🍎", pgettext_lazy("picture", "Apple")),
    ("🚂", pgettext_lazy("picture", "Train")),
    ("🌻", pgettext_lazy("picture", "Sunflower")),
    ("⚽", pgettext_lazy("picture", "Ball")),
    ("🎸", pgettext_lazy("picture", "Guitar")),
    ("🍉", pgettext_lazy("picture", "Watermelon")),
    ("⛵", pgettext_lazy("picture", "Sailboat")),
    ("🌙", pgettext_lazy("picture", "Moon")),
    ("🎨", pgettext_lazy("picture", "Paintbox")),
    ("🚲", pgettext_lazy("picture", "Bicycle")),
    ("🍍", pgettext_lazy("picture", "Pineapple")),
    ("👑", pgettext_lazy("picture", "Crown")),
    ("🌵", pgettext_lazy("picture", "Cactus")),
    ("🚁", pgettext_lazy("picture", "Helicopter")),
    ("🍦", pgettext_lazy("picture", "Ice Cream")),
    ("🥁", pgettext_lazy("picture", "Drum")),
    ("🌋", pgettext_lazy("picture", "Volcano")),
    ("🍕", pgettext_lazy("picture", "Pizza")),
    ("🚜", pgettext_lazy("picture", "Tractor")),
    ("💎", pgettext_lazy("picture", "Diamond")),
    ("🍄", pgettext_lazy("picture", "Mushroom")),
    ("🎺", pgettext_lazy("picture", "Trumpet")),
    ("⛄", pgettext_lazy("picture", "Snowman")),
    ("🏰", pgettext_lazy("picture", "Castle")),
    ("🥕", pgettext_lazy("picture", "Carrot")),
    ("🚒", pgettext_lazy("picture", "Fire Engine")),
    ("🍀", pgettext_lazy("picture", "Clover")),
    ("🎁", pgettext_lazy("picture", "Present")),
    ("🍇", pgettext_lazy("picture", "Grapes")),
    ("⚓", pgettext_lazy("picture", "Anchor")),
    ("🌷", pgettext_lazy("picture", "Tulip")),
    ("🔑", pgettext_lazy("picture", "Key")),
    ("🍋", pgettext_lazy("picture", "Lemon")),
    ("🚌", pgettext_lazy("picture", "Bus")),
    ("⚡", pgettext_lazy("picture", "Lightning")),
    ("🎻", pgettext_lazy("picture", "Violin")),
    ("🍪", pgettext_lazy("picture", "Cookie")),
    ("⛺", pgettext_lazy("picture", "Tent")),
    ("🌴", pgettext_lazy("picture", "Palm Tree")),
    ("🔔", pgettext_lazy("picture", "Bell")),
    ("🌽", pgettext_lazy("picture", "Corn")),
    ("🔭", pgettext_lazy("picture", "Telescope")),
    ("🐚", pgettext_lazy("picture", "Shell")),
)


def emoji_for(picture: int) -> str:
    emoji, _name = PICTURES[picture % len(PICTURES)]
    return emoji


def alias_for(picture: int) -> str:
    lap, place = divmod(picture, len(PICTURES))
    _emoji, name = PICTURES[place]
    return f"{name} {lap + 1}" if lap else str(name)


# A picture password is stored as indexes into this list. None of these is a pupil's picture.
KEYS = (
    ("🐶", pgettext_lazy("picture", "Dog")),
    ("🐟", pgettext_lazy("picture", "Fish")),
    ("🏠", pgettext_lazy("picture", "House")),
    ("🌳", pgettext_lazy("picture", "Tree")),
    ("🚗", pgettext_lazy("picture", "Car")),
    ("🍌", pgettext_lazy("picture", "Banana")),
    ("☂️", pgettext_lazy("picture", "Umbrella")),
    ("👟", pgettext_lazy("picture", "Shoe")),
    ("❤️", pgettext_lazy("picture", "Heart")),
)
PASSWORD_PICTURES = 3


def new_picture_password() -> str:
    places = secrets.SystemRandom().sample(range(len(KEYS)), PASSWORD_PICTURES)
    return "".join(map(str, places))
