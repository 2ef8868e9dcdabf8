"""Every game, by slug."""

from games.bonus.game import EducatorBonus
from games.game import AnyGame
from games.slap_match import SlapMatch

_ALL: tuple[AnyGame, ...] = (
    EducatorBonus(),
    SlapMatch(),
)

GAMES: dict[str, AnyGame] = {game.slug: game for game in _ALL}
