"""The work for each seat of a class, from its children's levels and chosen skills."""

from collections.abc import Collection, Sequence

from competitions.matches.levels.choices import Chosen, chosen_skills
from competitions.matches.levels.reading import levels_of
from competitions.roster.models import SchoolClass
from competitions.words.vocabulary import ClassWords, fresh_vocabulary
from games.inputs import Work
from games.levels.difficulty import Subject
from games.levels.pools import LIST
from games.levels.work import work_for
from games.options import skill_keys
from games.words.lexicon import Lexicon


class ClassWork:
    """Reads the class's levels, skills and words once, however many seats there are."""

    def __init__(
        self,
        school_class: SchoolClass,
        subject: Subject,
        pupils: Collection[int],
        chosen: Chosen | None = None,
    ):
        self.levels = levels_of(pupils, subject, school_class.grade)
        self.chosen = chosen or chosen_skills(school_class, subject)
        self._lists = ClassWords(school_class) if subject == "spelling" else None
        vocabulary = fresh_vocabulary(self._lists.record_of_all()) if self._lists else None
        self._words = Lexicon(vocabulary) if vocabulary else None
        self._only_listed = bool(vocabulary and vocabulary.language)

    def for_seat(
        self,
        pupils: Sequence[int],
        skills: str = "",
        seed: str = "",
        dealable: Collection[str] | None = None,
    ) -> Work:
        """`skills` are the game's own, and override chosen ones. Those not `dealable` are dropped.

        The levels know only English words, so a class in another language gets its own list.
        """
        keys = skill_keys(LIST if self._only_listed else skills or self.chosen.of(*pupils))
        skills = ",".join(key for key in keys if dealable is None or key in dealable)
        levels = [self.levels[each] for each in pupils]
        if not (self._lists and self._words):
            return work_for(levels, skills, seed=seed)
        return work_for(levels, skills, self._lists.listed_for(pupils), seed, self._words.accepts)
