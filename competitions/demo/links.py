"""The demo's class links and icon, through which a visitor can try a child's page."""

from competitions.roster.models import School, SchoolClass
from competitions.web.tokens import new_token


def add_links(school: School) -> None:
    School.objects.filter(pk=school.pk).update(icon_link=new_token())
    for ours in school.classes.all():
        SchoolClass.objects.filter(pk=ours.pk).update(link=new_token(), on_icon=True)


def link_to_try() -> str:
    """A demo class's link. Empty if the server has a real school, whose children it would
    mislead."""
    if School.objects.filter(is_demo=False).exists():
        return ""
    linked = SchoolClass.objects.current().exclude(link="")
    return linked.values_list("link", flat=True).first() or ""
