"""A large tournament's pages show a part at a time, and leave nothing out."""

from bs4 import BeautifulSoup
from django.test import Client

from competitions.reports.models import Display
from competitions.tournaments import showing, steps
from competitions.tournaments.views import following, paper
from tests.support.office import client_for
from tests.support.tabs import Tab
from tests.support.whole_school import add_classes, add_tournament


def pages_of(client, path, selector):
    """Follows the Next links, and returns the selected elements' text on each page."""
    found, query = [], ""
    while query is not None:
        page = BeautifulSoup(client.get(path + query).text, "html.parser")
        found.append([" ".join(each.get_text().split()) for each in page.select(selector)])
        query = (page.find("a", string="Next") or {}).get("href")
    return found


def test_the_parts_of_a_list_add_up_to_the_whole(administrator, office, monkeypatch):
    classes = add_classes(administrator.school, [8])
    cup = add_tournament(administrator, classes, "pupils", "groups", "drawn")
    url = f"/tournaments/{cup.pk}/"
    lists = {
        "standings/": ".chart tbody tr",
        "paper/standings/": ".chart tbody tr",
        "paper/fixtures/": ".printed-round tr",
        "paper/score-sheets/": ".score-sheet",
        "rounds/": ".fixture",
    }
    whole = {path: pages_of(office, url + path, each) for path, each in lists.items()}
    assert [len(rows) for (rows,) in whole.values()] == [8, 8, 12, 4, 4]
    monkeypatch.setattr(following, "LINES_A_PAGE", 3)
    monkeypatch.setattr(following, "TABLES_A_PAGE", 3)
    monkeypatch.setattr(paper, "MOST", 3)
    for path, each in lists.items():
        (rows,) = whole[path]
        assert pages_of(office, url + path, each) == [
            rows[at : at + 3] for at in range(0, len(rows), 3)
        ]

    monkeypatch.setattr(steps, "MOST_CARDS", 1)
    monkeypatch.setattr(showing, "MOST_TIES", 1)
    playing = cup.rounds.get(status="playing")
    playing.fixtures.exclude(table=3).update(status="playing")
    assert pages_of(office, url, ".fixture h3") == [["Table 3"]]
    assert pages_of(office, url + "standings/", ".bracket h3") == [["Final"], [], []]
    assert "too large to draw whole" in office.get(url + "standings/").text


def test_heats_of_many_classes_show_the_readers_own_and_stay_on_the_one_chosen(administrator):
    *_, own, other = classes = add_classes(administrator.school, [4] * 5)
    cup = add_tournament(administrator, classes, "pairs", "heats", "planned")
    client, url = client_for(own.teachings.get().staff), f"/tournaments/{cup.pk}/"

    def heat(tab):
        (title,) = tab.page.select(".hero h2")
        return title.get_text().split(" · ")[0]

    assert heat(Tab(client, url)) == f"Heat 1: {own.name}"
    drawn = Tab(client, f"{url}?class={other.pk}").press("do=draw")
    assert heat(drawn) == f"Heat 1: {other.name}"
    assert cup.rounds.get(status="playing").school_class == other
    assert heat(Tab(client, url + drawn.page.find("oy-fragment")["data-src"])) == heat(drawn)

    entrants = Tab(client, f"{url}entrants/?class={classes[0].pk}")
    marked = entrants.press("Mark as away")
    assert {each.get_text() for each in marked.page.select("tbody small")} == {classes[0].name}
    assert marked.button("Away: undo")


def test_the_hall_gives_each_tournament_its_turn_beside_the_boards(administrator):
    school = administrator.school
    names = [
        add_tournament(administrator, add_classes(school, [8]), "pupils", each, "drawn").name
        for each in ("round-robin", "knockout")
    ]
    Display.objects.create(school=school, link="hall")
    turns = [pages_of(Client(), f"/hall/hall/?turn={n}", "h2")[0] for n in range(3)]
    assert [titles[0] for titles in turns] == [*names, names[0]]
    assert "Top players" in turns[0]
