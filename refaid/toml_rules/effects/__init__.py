"""What a result does. Each class has its keys as its fields; a new one goes in EFFECTS."""

from refaid.toml_rules.effects.base import Effect
from refaid.toml_rules.effects.counters import AddToCounters, ResetCounters, SetCounters
from refaid.toml_rules.effects.game import Activate, Defeat, Finish, GoFirst, GoTo, PutBack, Shuffle, Win
from refaid.toml_rules.effects.handing_on import Ask, OweRoll, Then
from refaid.toml_rules.effects.units import AddUnits, Exit, Heal, Hide, Kill, Lose, Mark, Restore, Reveal, Unmark
from refaid.toml_rules.effects.words import Say

# The effects of one table run in this order, however they are written. Stored games depend on it.
EFFECTS: tuple[type[Effect], ...] = (
    Say,
    AddToCounters,
    SetCounters,
    ResetCounters,
    Mark,
    Unmark,
    Heal,
    Lose,
    Kill,
    Exit,
    Restore,
    AddUnits,
    Reveal,
    Hide,
    Shuffle,
    PutBack,
    GoFirst,
    Activate,
    Defeat,
    Win,
    Finish,
    OweRoll,
    Ask,
    Then,
    GoTo,
)
