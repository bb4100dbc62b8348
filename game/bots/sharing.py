"""Who gets a goodie."""

from delvekit.game.belongings import items_of
from delvekit.game.choices import Give
from delvekit.game.state import Figure
from delvekit.rules import effects as fx
from delvekit.rules.heroes import Goodie

_FIRST_CALL = 100


def use_of(gift: Give) -> tuple[bool, bool, int, int]:
    """Higher for one who can use it, lacks its like, needs it most and carries least, in that order."""
    hero, goodie = gift.hero, gift.item.goodie
    assert hero.member
    calling = hero.member.hero_class
    if not gift.item.suits(calling):
        return False, False, hero.profile.dv, 0
    held = [item.goodie for item in items_of(hero) if item.suits(calling)]
    one_only = goodie.slot not in ("carried", "ring")
    spare = any(other.name == goodie.name or (one_only and other.slot == goodie.slot) for other in held)
    return True, not spare, _need(hero, goodie), -len(held)


def _need(hero: Figure, goodie: Goodie) -> int:
    profile, raised = hero.profile, {effect.stat for effect in goodie.effects if effect.add > 0}
    if isinstance(goodie.power, fx.Heals):  # to whoever is likeliest to be standing when the cleric is not
        return 0 if profile.heals else profile.dv
    if isinstance(goodie.power, fx.Bolt | fx.Grenade):  # to one who has no good attack
        return -_FIRST_CALL if profile.forces_by_spell or profile.twice else -profile.melee.av
    if raised & {"dv", "wounds", "mr"}:
        return _FIRST_CALL if profile.heals else -profile.dv
    return -profile.move if "move" in raised else profile.melee.av
