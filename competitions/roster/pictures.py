"""A picture for each pupil: what a non-reader taps, and the alias on public boards."""

import secrets

from django.utils.translation import gettext_lazy as _

# Pupils store a place in this list, so its length and order are fixed.
PICTURES = (
    ("🚀", _("Rocket")),
    ("🍓", _("Strawberry")),
    ("🌈", _("Rainbow")),
    ("⭐", _("Star")),
    ("🎈", _("Balloon")),
    ("🍎", _("Apple")),
    ("🚂", _("Train")),
    ("🌻", _("Sunflower")),
    ("⚽", _("Ball")),
    ("🎸", _("Guitar")),
    ("🍉", _("Watermelon")),
    ("⛵", _("Sailboat")),
    ("🌙", _("Moon")),
    ("🎨", _("Paintbox")),
    ("🚲", _("Bicycle")),
    ("🍍", _("Pineapple")),
    ("👑", _("Crown")),
    ("🌵", _("Cactus")),
    ("🚁", _("Helicopter")),
    ("🍦", _("Ice Cream")),
    ("🥁", _("Drum")),
    ("🌋", _("Volcano")),
    ("🍕", _("Pizza")),
    ("🚜", _("Tractor")),
    ("💎", _("Diamond")),
    ("🍄", _("Mushroom")),
    ("🎺", _("Trumpet")),
    ("⛄", _("Snowman")),
    ("🏰", _("Castle")),
    ("🥕", _("Carrot")),
    ("🚒", _("Fire Engine")),
    ("🍀", _("Clover")),
    ("🎁", _("Present")),
    ("🍇", _("Grapes")),
    ("⚓", _("Anchor")),
    ("🌷", _("Tulip")),
    ("🔑", _("Key")),
    ("🍋", _("Lemon")),
    ("🚌", _("Bus")),
    ("⚡", _("Lightning")),
    ("🎻", _("Violin")),
    ("🍪", _("Cookie")),
    ("⛺", _("Tent")),
    ("🌴", _("Palm Tree")),
    ("🔔", _("Bell")),
    ("🌽", _("Corn")),
    ("🔭", _("Telescope")),
    ("🐚", _("Shell")),
)


def emoji_for(picture: int) -> str:
    return PICTURES[picture % len(PICTURES)][0]


def alias_for(picture: int) -> str:
    lap, place = divmod(picture, len(PICTURES))
    return f"{PICTURES[place][1]} {lap + 1}" if lap else str(PICTURES[place][1])


# A picture password is stored as places in this list. None of these is also a pupil's picture.
KEYS = (
    ("🐶", _("Dog")),
    ("🐟", _("Fish")),
    ("🏠", _("House")),
    ("🌳", _("Tree")),
    ("🚗", _("Car")),
    ("🍌", _("Banana")),
    ("☂️", _("Umbrella")),
    ("👟", _("Shoe")),
    ("❤️", _("Heart")),
)
PASSWORD_PICTURES = 3


def new_picture_password() -> str:
    places = secrets.SystemRandom().sample(range(len(KEYS)), PASSWORD_PICTURES)
    return "".join(map(str, places))
