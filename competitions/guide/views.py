"""The guide holds no school's data, and is open to all: its reader may be locked out."""

from typing import TYPE_CHECKING

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from competitions.guide import files
from competitions.guide.searching import LONGEST_QUERY, search

if TYPE_CHECKING:
    from competitions.guide.rendering import Article


def _article(page: str) -> "Article":
    # Imported here, so that the Markdown library takes no memory until someone opens the guide.
    from competitions.guide.rendering import article

    return article(page, get_language())


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    articles = [_article(each) for each in files.PAGES]
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    context = {
        "readers": [
            (title, [each for each in articles if each.page.startswith(f"{reader}/")])
            for reader, title in files.READERS.items()
        ],
        "query": query,
        "hits": search(articles, query),
        "longest_query": LONGEST_QUERY,
    }
    return render(request, "guide/index.html", context)


@login_not_required
@require_safe
def page(request: HttpRequest, reader: str, subject: str) -> HttpResponse:
    if f"{reader}/{subject}" not in files.PAGES:
        raise Http404
    context = {
        "article": _article(f"{reader}/{subject}"),
        "reader": files.READERS[reader],
        "neighbours": [_article(each) for each in files.PAGES if each.startswith(f"{reader}/")],
        "longest_query": LONGEST_QUERY,
    }
    return render(request, "guide/article.html", context)


@login_not_required
@require_safe
@cache_control(no_cache=True)
@conditional_page
def picture(request: HttpRequest, picture: str) -> HttpResponse:
    path = files.pictures().get(picture)
    if path is None:
        raise Http404
    return HttpResponse(path.read_bytes(), content_type="image/png")
