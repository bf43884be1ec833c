"""What the referee is looking at and has in hand. None of it is part of the game, so none of it is saved."""

from dataclasses import dataclass, field
from typing import Literal

from refaid.commands.filling import Filling
from refaid.engine.chance import Face
from refaid.engine.state import Group, State
from refaid.reports.armies.changes import changed_units
from refaid.reports.pointing import Point

SECONDS_FRESH = 1.5


@dataclass
class Attention:
    selected: Point | None = None
    folds: dict[Group, bool] = field(default_factory=dict)
    changed: frozenset[str] = frozenset()  # the ids of the units that were changed last
    is_fresh: bool = False
    enlarged: Literal["map", "log"] | None = None

    filling: Filling | None = None
    owed: str | None = None  # the id of an item taken out of its turn
    entry: int | None = None  # the entry whose working is open
    faces: tuple[Face, ...] = ()  # clicked, and not yet played
    typed_faces: tuple[Face, ...] = ()
    is_carrying_on: bool = False

    def put_down(self) -> None:
        """Leaves the card to show what it would by itself."""
        self.filling = None
        self.owed = None
        self.entry = None
        self.faces = ()

    def close_log(self) -> None:
        """Puts down whatever is in hand too, since it will have come from the log."""
        self.put_down()
        if self.enlarged == "log":
            self.enlarged = None

    def note_change(self, before: State, after: State) -> None:
        self.close_log()
        changed = changed_units(before, after)
        self.is_fresh = bool(changed)
        if changed:
            self.changed = changed
            # What has just changed must be in sight, even in a formation that was folded by hand.
            for unit in filter(None, map(after.units.get, changed)):
                self._unfold(Group(unit.side, unit.group or ""))
        if after.clock != before.clock:
            self.selected = None
            self.enlarged = None

    def _unfold(self, group: Group) -> None:
        if self.folds.get(group):
            del self.folds[group]

    def turn_map(self) -> None:
        self.enlarged = None if self.enlarged == "map" else "map"

    def back_out(self) -> bool:
        """One step, as for Esc. False if there was nothing to back out of."""
        if self.faces:
            self.faces = ()
        elif self.filling or self.owed or self.entry is not None:
            self.close_log()
        elif self.selected:
            self.selected = None
        elif self.enlarged:
            self.enlarged = None
        else:
            return False
        return True
