"""The pages that a tablet's home-screen icon opens: today's lessons, and classes' practice.

An icon keeps only its address, and does not share Safari's cookies, so the secret is in the
address. A tablet can be taken home, so nothing is offered outside the school's network.
"""

from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.lessons.models import Lesson
from competitions.lessons.views import enter
from competitions.pages.own.pictures import choose_picture
from competitions.practice.access import notice
from competitions.practice.home_or_school import is_surely_at_school
from competitions.practice.signing_in import CLASS_COOKIE, ICON_COOKIE, Way, sign_out
from competitions.roster.models import School

KEPT_FOR = timedelta(days=365)


@login_not_required
@require_GET
def start(request: HttpRequest, link: str) -> HttpResponse:
    """The icon's start page.

    It has no names and is cached, so it opens even with the server off.
    """
    school = School.objects.filter(icon_link=link).first()
    if school is None:
        heading = _("This icon does not work any more")
        advice = _("Ask your teacher for the new one.")
        return notice(request, "🤔", heading, advice, 404, ways_in=True)
    with school.locale():
        response = render(request, "icon/start.html", {"link": link})
    if not request.GET:
        patch_cache_control(response, private=True, max_age=int(KEPT_FOR.total_seconds()))
        # Avoid "Vary: Cookie", or each lesson's new cookie would invalidate the cached page.
        request.session.accessed = False
    return response


@login_not_required
@require_GET
def manifest(request: HttpRequest, link: str) -> HttpResponse:
    get_object_or_404(School.objects, icon_link=link)
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    described = {
        "name": "oyclass",
        "start_url": reverse("icon", args=[link]),
        "scope": "/",
        "display": "standalone",
        "background_color": "#14625c",
        "theme_color": "#0c4541",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@login_not_required
@require_GET
def on_now(request: HttpRequest, link: str) -> HttpResponse:
    """The open lessons and classes, as a fragment that the start page polls for."""
    school = get_object_or_404(School.objects, icon_link=link)
    context: dict[str, object] = {"link": link, "outside": True}
    if is_surely_at_school(request, school):
        classes = school.classes.current().filter(on_icon=True).order_by("name")
        context = {"link": link, "lessons": _open_lessons(school), "classes": classes}
    with school.locale():
        response = render(request, "icon/now.html", context)
    response.set_cookie(
        ICON_COOKIE,
        link,
        max_age=KEPT_FOR,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response


@login_not_required
@require_GET
def join(request: HttpRequest, link: str, lesson_id: int) -> HttpResponse:
    school = get_object_or_404(School.objects, icon_link=link)
    lesson = _open_lessons(school).filter(pk=lesson_id).first()
    if lesson is None or not is_surely_at_school(request, school):
        return redirect("icon", link)
    with school.locale():
        response = enter(request, lesson)[0]
    # After a lesson the tablet goes to another class, signed in as nobody.
    sign_out(response)
    return response


@login_not_required
@require_http_methods(["GET", "POST"])
def practise(request: HttpRequest, link: str, class_id: int) -> HttpResponse:
    """The class's pictures.

    It never reveals the class link, which would outlive a replaced icon.
    """
    school = get_object_or_404(School.objects, icon_link=link)
    ours = school.classes.current().filter(on_icon=True, pk=class_id).first()
    if ours is None or not is_surely_at_school(request, school):
        return redirect("icon", link)
    with school.locale():
        response = choose_picture(request, ours, Way.ICON)
    response.delete_cookie(CLASS_COOKIE, samesite="Lax")
    return response


def _open_lessons(school: School) -> QuerySet[Lesson]:
    """Oldest first, so that a new lesson does not move the others under a child's finger."""
    lessons = school.lessons.filter(ended_at=None, rehearsal=False)
    return lessons.select_related("school_class", "teacher").order_by("pk")
