"""`{% island %}`, which draws an island at its current stage of growth."""

from django import template

from competitions.rewards.exploring.islands import Island
from competitions.rewards.exploring.picture import IslandArt, picture_of

register = template.Library()


@register.inclusion_tag("goals/island.html")
def island(which: Island) -> dict[str, IslandArt]:
    return {"picture": picture_of(which)}
