"""Every game, by slug."""

from games.a_quick import AQuick
from games.check import AnyCheck, FactCheck, WordCheck
from games.dictation.learn import Learn
from games.dictation.spelling_test import SpellingTest
from games.donkey.game import DonkeyOaty
from games.educator_bonus import EducatorBonus
from games.game import AnyGame, Family, Game
from games.high_five import HighFive
from games.manic import Manic
from games.number_flash import NumberFlash
from games.number_line import NumberLine
from games.number_panic import NumberPanic
from games.number_quad import NumberQuad
from games.number_set import NumberSet
from games.slap_match import SlapMatch
from games.slapspell import Slapspell
from games.spelling_bonus import SpellingBonus
from games.surprise import Surprise
from games.tables_check import TablesCheck
from games.tots import Tots
from games.two_quick import TwoQuick
from games.word_flash import WordFlash
from games.word_line import WordLine
from games.word_panic import WordPanic
from games.word_quad import WordQuad
from games.yo_yo import YoYo

_ALL: tuple[AnyGame, ...] = (
    EducatorBonus(),
    SlapMatch(),
    Tots(),
    NumberLine(),
    NumberSet(),
    NumberQuad(),
    HighFive(),
    NumberFlash(),
    TwoQuick(),
    Manic(),
    NumberPanic(),
    SpellingBonus(),
    Slapspell(),
    YoYo(),
    AQuick(),
    WordLine(),
    WordQuad(),
    WordFlash(),
    Surprise(),
    WordPanic(),
    DonkeyOaty(),
)

GAMES: dict[str, AnyGame] = {game.slug: game for game in _ALL}
_CHECKS: tuple[AnyCheck, ...] = (FactCheck(), WordCheck(), TablesCheck(), Learn(), SpellingTest())
CHECKS: dict[str, AnyCheck] = {check.slug: check for check in _CHECKS}
"""The solo checks and tests. They run as matches, but are not offered as games."""
PLAYABLE: dict[str, AnyGame] = {**GAMES, **CHECKS}


def family_of(slug: str) -> Family:
    """The game's family, or the default if a stored match's game no longer exists."""
    return PLAYABLE.get(slug, Game).family
