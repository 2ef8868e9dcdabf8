"""Team mascots. Each colour comes with an animal, so teams never differ by colour alone."""

from typing import NamedTuple

from django.utils.translation import gettext_noop


class Mascot(NamedTuple):
    emoji: str
    team_name: str
    colour: str


MASCOTS = {
    "fox": Mascot("🦊", gettext_noop("Foxes"), "orange"),
    "whale": Mascot("🐳", gettext_noop("Whales"), "blue"),
    "frog": Mascot("🐸", gettext_noop("Frogs"), "green"),
    "octopus": Mascot("🐙", gettext_noop("Octopuses"), "purple"),
    "bee": Mascot("🐝", gettext_noop("Bees"), "yellow"),
    "crab": Mascot("🦀", gettext_noop("Crabs"), "red"),
    "turtle": Mascot("🐢", gettext_noop("Turtles"), "teal"),
    "unicorn": Mascot("🦄", gettext_noop("Unicorns"), "pink"),
    "tiger": Mascot("🐯", gettext_noop("Tigers"), "orange"),
    "penguin": Mascot("🐧", gettext_noop("Penguins"), "blue"),
    "crocodile": Mascot("🐊", gettext_noop("Crocodiles"), "green"),
    "owl": Mascot("🦉", gettext_noop("Owls"), "purple"),
    "lion": Mascot("🦁", gettext_noop("Lions"), "yellow"),
    "panda": Mascot("🐼", gettext_noop("Pandas"), "red"),
    "dolphin": Mascot("🐬", gettext_noop("Dolphins"), "teal"),
    "rabbit": Mascot("🐰", gettext_noop("Rabbits"), "pink"),
    "squirrel": Mascot("🐿️", gettext_noop("Squirrels"), "orange"),
    "shark": Mascot("🦈", gettext_noop("Sharks"), "blue"),
    "dragon": Mascot("🐲", gettext_noop("Dragons"), "green"),
    "butterfly": Mascot("🦋", gettext_noop("Butterflies"), "purple"),
    "eagle": Mascot("🦅", gettext_noop("Eagles"), "yellow"),
    "bear": Mascot("🐻", gettext_noop("Bears"), "red"),
    "koala": Mascot("🐨", gettext_noop("Koalas"), "teal"),
    "cat": Mascot("🐱", gettext_noop("Cats"), "pink"),
}
COLOURS = tuple(dict.fromkeys(mascot.colour for mascot in MASCOTS.values()))

HOUSE_NAMES = {
    "dragon": gettext_noop("Dragon House"),
    "eagle": gettext_noop("Eagle House"),
    "bear": gettext_noop("Bear House"),
    "shark": gettext_noop("Shark House"),
    "butterfly": gettext_noop("Butterfly House"),
    "squirrel": gettext_noop("Squirrel House"),
    "dolphin": gettext_noop("Dolphin House"),
    "rabbit": gettext_noop("Rabbit House"),
    "lion": gettext_noop("Lion House"),
    "panda": gettext_noop("Panda House"),
    "koala": gettext_noop("Koala House"),
    "cat": gettext_noop("House of the Cat"),
}
"""For new houses. A class's teams reach these mascots only when there are more than twelve."""
