"""Every game, by slug."""

from games.bonus.game import EducatorBonus
from games.game import AnyGame
from games.high_five import HighFive
from games.manic import Manic
from games.number_flash import NumberFlash
from games.number_line import NumberLine
from games.number_panic import NumberPanic
from games.number_quad import NumberQuad
from games.number_set import NumberSet
from games.slap_match import SlapMatch
from games.tots import Tots
from games.two_quick import TwoQuick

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
)

GAMES: dict[str, AnyGame] = {game.slug: game for game in _ALL}
