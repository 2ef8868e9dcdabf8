"""Predicts from a view whether a move would be turned back, so that bots can avoid such slips."""

from games.game import Refused
from games.inputs import Lay, Move, Pick, Sum
from games.numbers.judges import NO_TRY, OTHER_SKILL, judge, judge_laid, judge_picked
from games.views import BuildSum, LayCard, PickCards, View


def is_turned_back(move: Move, view: View) -> bool:
    for asked in view.actions:
        match asked, move:
            case BuildSum(), Sum() if asked.skills:
                target = view.target.number if view.target else 0
                try:
                    judge(move, view.cards(*asked.zones), asked, target)
                except Refused:
                    return True
            case PickCards(), Pick() if asked.skills:
                picked = [card for card in view.cards("pool") if card.id in move.cards]
                return judge_picked(picked, asked.skills).reason in (OTHER_SKILL, NO_TRY)
            case LayCard(), Lay() if asked.skills:
                card = next(each for each in view.cards("hand") if each.id == move.card)
                verdict = judge_laid(card, view.cards("tops"), asked.operations, asked.skills)
                return verdict.reason == OTHER_SKILL
    return False
