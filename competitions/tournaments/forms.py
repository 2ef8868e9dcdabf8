"""Setting a tournament up: who enters, its rules, and its times."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from competitions.matches.models import Match
from competitions.matches.starting import usual_options
from competitions.roster.models import School, Staff
from competitions.roster.models.classes import Grade
from competitions.tournaments import labels
from competitions.tournaments.access import enterable_classes
from competitions.tournaments.models import Holiday, Slot, Tournament
from competitions.web.fields import ClassesField, day_input, offer
from games.options import Value
from games.registry import GAMES

MOST_GAMES = 6
MOST_ROUNDS = 30
MOST_SLOTS = 200
MOST_HOLIDAYS = 500
FURTHEST = timedelta(days=2 * 366)
USUAL_TIE_BREAKS = {
    "mixer": ["points", "head-to-head", "buchholz", "cards"],
    "swiss": ["points", "buchholz", "sonneborn-berger", "head-to-head", "cards"],
    "round-robin": ["points", "head-to-head", "sonneborn-berger", "cards"],
    "knockout": ["points"],
    "groups": ["points", "head-to-head", "sonneborn-berger", "cards"],
    "heats": ["points", "cards"],
}


class EntryForm(forms.Form):
    classes = ClassesField(
        label=_("Classes"),
        error_messages={"required": _("Tick at least one class.")},
    )
    kind = forms.ChoiceField(
        label=_("Who competes"),
        choices=Tournament.Kind.choices,
        initial=Tournament.Kind.PAIRS.value,
        widget=forms.RadioSelect,
    )
    bands = forms.ChoiceField(
        label=_("Age bands"),
        choices=[
            ("all", _("Everyone together")),
            ("each", _("Each grade apart")),
            ("twos", _("K, 1–2, 3–4 and 5–6 apart")),
        ],
    )
    seeding = forms.ChoiceField(
        label=_("Seeding"), choices=[("level", _("By recent results")), ("lot", _("By lot"))]
    )
    visitors = forms.BooleanField(label=_("Another school is coming to play"), required=False)

    def __init__(self, staff: Staff, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        offer(self, "classes", enterable_classes(staff))

    def kinds(self) -> list[tuple[Any, Any]]:
        return [(each, labels.KINDS[each.data["value"]]) for each in self["kind"]]


class ShowingForm(forms.ModelForm[Tournament]):
    """What may still change once a tournament has started."""

    class Meta:
        model = Tournament
        fields = ["name", "show_standings", "aliases"]


class RulesForm(ShowingForm):
    format = forms.ChoiceField(
        label=_("Format"), choices=Tournament.Format.choices, widget=forms.RadioSelect
    )
    grade = forms.ChoiceField(
        label=_("Level of the cards"),
        choices=[("", _("The youngest class’s")), *Grade.choices],
        required=False,
    )
    round_count = forms.IntegerField(
        label=_("Rounds, in a mixer or Swiss"), min_value=2, max_value=MOST_ROUNDS
    )
    table_size = forms.IntegerField(label=_("At a mixer’s table"), min_value=3, max_value=5)
    double = forms.BooleanField(label=_("In a round robin, everyone meets twice"), required=False)
    team_format = forms.ChoiceField(
        label=_("With several tablets on a side"),
        choices=[
            (each.value, each.label) for each in Match.Format if each != Match.Format.SHOWCASE
        ],
    )

    class Meta(ShowingForm.Meta):
        fields = [
            *ShowingForm.Meta.fields,
            *("format", "grade", "round_count", "table_size", "double", "team_format"),
        ]

    def __init__(self, data: Any, instance: Tournament) -> None:
        super().__init__(data, instance=instance, label_suffix="")
        games = [(game.slug, f"{game.picture} {game.name}") for game in GAMES.values()]
        chosen = [each["game"] for each in instance.games or ()] or ["slap-match"]
        for n in range(MOST_GAMES):
            self.fields[f"game_{n}"] = forms.ChoiceField(
                label=_("Round %(number)s") % {"number": n + 1} if n else _("Game"),
                choices=[("", "—"), *games] if n else games,
                initial=chosen[n] if n < len(chosen) else "",
                required=not n,
            )
        usual = not instance.pk or instance.tie_breaks == usual_tie_breaks(instance)
        order = [] if usual else instance.tie_breaks
        for n in range(len(USUAL_TIE_BREAKS["swiss"])):
            self.fields[f"tie_break_{n}"] = forms.ChoiceField(
                label=_("Then by") if n else _("First by"),
                choices=[("", "—"), *labels.TIE_BREAKS.items()],
                initial=order[n] if n < len(order) else "",
                required=False,
            )

    def formats(self) -> list[tuple[Any, Any]]:
        return [(each, labels.FORMATS[each.data["value"]]) for each in self["format"]]

    def later_games(self) -> list[forms.BoundField]:
        return [self[f"game_{n}"] for n in range(1, MOST_GAMES)]

    def tie_break_fields(self) -> list[forms.BoundField]:
        return [each for each in self if each.name.startswith("tie_break_")]

    def _picked(self, prefix: str) -> list[str]:
        return [v for name, v in self.cleaned_data.items() if name.startswith(prefix) and v]

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        for game in () if self.errors else (GAMES[slug] for slug in self._picked("game_")):
            if cleaned["format"] == "heats" and not game.whole_class:
                text = _("Heats seat a whole class: choose Educator Bonus or the Spelling Bonus.")
                raise forms.ValidationError(text)
            if cleaned["format"] == "mixer" and cleaned["table_size"] > game.max_seats:
                raise forms.ValidationError(
                    _("%(game)s seats at most %(most)s at a table."),
                    params={"game": game.name, "most": game.max_seats},
                )
        return cleaned

    def fill(self, tournament: Tournament, options: Mapping[str, dict[str, Value]]) -> None:
        """Sets the rules. A game that has no `options` gets the usual ones for the level."""
        for name in self.Meta.fields:
            setattr(tournament, name, self.cleaned_data[name])
        tournament.grade = tournament.grade or min(
            (each.grade for each in tournament.classes.all()), key=Grade.values.index
        )
        tournament.games = [
            {"game": slug, "options": options.get(slug) or _usual(slug, tournament)}
            for slug in self._picked("game_")
        ]
        chosen = list(dict.fromkeys(self._picked("tie_break_")))
        tournament.tie_breaks = chosen or usual_tie_breaks(tournament)


def _usual(slug: str, tournament: Tournament) -> dict[str, Value]:
    options = usual_options(GAMES[slug], tournament.grade, tournament.school)
    # Under the printed rules, the quickest pair wins the Bonus only about one time in three.
    return options | {"advance": "best-times"} if "advance" in options else options


def usual_tie_breaks(tournament: Tournament) -> list[str]:
    """Leaves out "cards" if the games differ or the lowest score wins, as scores cannot be
    added."""
    games = {GAMES[each["game"]] for each in tournament.games}
    counts = len(games) == 1 and not getattr(games.pop(), "lowest_wins", False)
    return [each for each in USUAL_TIE_BREAKS[tournament.format] if counts or each != "cards"]


REPEATS = {
    "once": (_("Only on this day"), _("As many rounds as fit")),
    "round-a-week": (_("Every week"), _("One round a week, until it is finished")),
    "weekly": (
        _("Every week, several rounds"),
        _("As many as fit, so it may end on the first day"),
    ),
}


class SlotForm(forms.ModelForm[Slot]):
    """`repeat` sets the model's `weekly`. A request with no `repeat` may send `weekly` itself."""

    repeat = forms.ChoiceField(
        label=_("How often"),
        choices=[(key, name) for key, (name, _about) in REPEATS.items()],
        initial="once",
        required=False,
        widget=forms.RadioSelect,
    )
    minutes = forms.IntegerField(label=_("Minutes"), min_value=5, max_value=480, initial=40)
    most_rounds = forms.IntegerField(
        label=_("Most rounds in a day"),
        help_text=_("Optional. The rest wait for the next week or slot."),
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
    )

    class Meta:
        model = Slot
        fields = ["day", "time", "minutes", "room", "most_rounds", "school_class", "weekly"]
        labels = {"school_class": pgettext_lazy("which class", "For")}
        widgets = {"day": day_input(), "time": forms.TimeInput({"type": "time"}, format="%H:%M")}

    def __init__(self, school: School, data: Any, tournament: Tournament | None = None) -> None:
        super().__init__(data, prefix="slot", label_suffix="")
        self._school = school
        today = school.today()
        self.fields["day"].validators += [
            MinValueValidator(today, _("That day has passed.")),
            MaxValueValidator(today + FURTHEST, _("Choose a day within two years.")),
        ]
        if tournament and tournament.format == Tournament.Format.HEATS:
            whose: Any = self.fields["school_class"]
            whose.queryset = tournament.classes.all()
            whose.empty_label = _("The final, and any class with no slot")
            whose.label_from_instance = lambda each: (
                gettext("Heats: %(name)s") % {"name": each.name}
            )
        else:
            del self.fields["school_class"]

    def when_and_where(self) -> list[forms.BoundField]:
        return [each for each in self if each.name not in ("repeat", "most_rounds", "weekly")]

    def repeats(self) -> list[tuple[Any, Any]]:
        about = {key: text for key, (_name, text) in REPEATS.items()}
        return [(each, about[each.data["value"]]) for each in self["repeat"]]

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if repeat := cleaned.pop("repeat", ""):
            cleaned["weekly"] = repeat != "once"
        if repeat == "round-a-week":
            if cleaned.get("most_rounds") in (None, 1):
                cleaned["most_rounds"] = 1
            else:
                text = _("You chose one round a week. Empty this, or choose several rounds.")
                self.add_error("most_rounds", text)
        if not self.errors and not cleaned["weekly"]:
            start = datetime.combine(cleaned["day"], cleaned["time"], self._school.zone)
            if start + timedelta(minutes=cleaned["minutes"]) <= timezone.now():
                self.add_error("time", _("That time has passed."))
        return cleaned


class HolidayForm(forms.ModelForm[Holiday]):
    class Meta:
        model = Holiday
        fields = ["name", "first_day", "last_day"]
        widgets = {"first_day": day_input(), "last_day": day_input()}
