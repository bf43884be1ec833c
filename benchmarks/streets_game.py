"""One game of The Streets between two simple players. All that they do is an action that the dashboard offers."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from streets_plans import PLANS, chosen_place

from refaid.api import WINNER, Group, Holder, Position, Unit
from refaid.commands.actions import action_on, actions_settling
from refaid.files.scenarios import find_scenario
from refaid.game.playing import in_memory
from refaid.game.results import Result
from refaid_stalingrad.aircraft import planes_free
from refaid_stalingrad.batteries import batteries_to_fire
from refaid_stalingrad.brigades import brigades, combat_points
from refaid_stalingrad.city import BLOCK, CITY, HOLDERS, OPEN_GROUND, contested_blocks, occupants
from refaid_stalingrad.reserves import sides_to_refill
from refaid_stalingrad.routes import place_of, street_plan


class Record(NamedTuple):
    winner: str
    outlying_by_first_night: int  # the blocks on the western edge that the Germans hold or are fighting in
    in_factory_by_first_night: bool
    factory_at_the_end: str
    defensive_shots: int
    shots_that_destroyed: int


class Match:
    """`plans` names each side's."""

    def __init__(self, scenario: str, plans: Mapping[str, str], seed: int) -> None:
        self.game = in_memory(find_scenario(scenario), seed=seed)
        self.plans, self.random = plans, Random(seed)
        self.city = self.view.require_section(CITY)
        self.streets = street_plan(self.city.blocks)
        self.shots: list[str | None] = []

    @property
    def view(self) -> Position:
        return self.game.view()

    def play(self) -> Record:
        steps = {
            "artillery": self.shell,
            "move": self.move,
            "defensive-fire": self.fire,
            "assault": self.assault,
            "reinforce": self.refill,
        }
        first_night: list[str] = []
        while not (winner := self.view.get(WINNER)):
            clock = self.view.clock
            if (clock.turn, clock.step) == (1, "repair"):
                first_night = self.german_blocks()
            if clock.step in steps:
                steps[clock.step]()
            self.act("next", None)
        return Record(
            winner,
            len(set(first_night) & set(self.streets[OPEN_GROUND])),
            self.city.key in first_night,
            self.view.get(HOLDERS)[self.city.key],
            len(self.shots),
            self.shots.count("destroyed"),
        )

    def german_blocks(self) -> list[str]:
        holders = self.view.get(HOLDERS)
        return [block for block in holders if holders[block] == "german" or occupants(self.view, block, "german")]

    def act(self, command: str, subject: Holder, **words: str) -> Result:
        """Presses the command's button for that subject, fills it in, and settles all that it leaves owed."""
        view = self.view
        action = action_on(subject, view.rulebook.commands[command], view)
        if action is None or not action.timely:
            raise ValueError(f"{command} is not on offer for {subject} at {view.clock}")
        for name, word in words.items():
            action = action.given_words(name, word, view)
        result = self.game.submit(action.line(view))
        self.settle()
        return result

    def settle(self) -> None:
        """Rolls what is owed, and gives up infantry before tanks."""
        while due := self.view.due:
            *choices, _skip = actions_settling(due[0], self.view)
            choice = min(choices, key=lambda action: not action.label.lower().startswith("inf"))
            self.game.submit(choice.line(self.view))

    def brigades_of(self, side: str | None) -> list[Group]:
        """The strongest first."""
        view = self.view
        found = [brigade for brigade in brigades(view) if brigade.side == side and view.units(brigade)]
        return sorted(found, key=lambda brigade: -view.get(combat_points, brigade))

    def shell(self) -> None:
        for side in self.view.sides:
            targets = self.targets_among(self.view.enemy(side))[: batteries_to_fire(self.view, side)]
            if targets:
                self.act("artillery", targets[0], targets=" and ".join(f'{s.side} "{s.name}"' for s in targets))

    def targets_among(self, side: str) -> list[Unit]:
        """Stands in a fight come first, and of those the tanks."""
        view = self.view
        fighting = [brigade for inside in contested_blocks(view).values() for brigade in inside]
        stands = [stand for brigade in self.brigades_of(side) for stand in view.units(brigade)]
        self.random.shuffle(stands)
        return sorted(stands, key=lambda stand: (Group(side, stand.group or "") not in fighting, stand.type != "tank"))

    def move(self) -> None:
        side = self.view.clock.side or ""
        for brigade in self.brigades_of(side):
            place = chosen_place(self.view, brigade, PLANS[side][self.plans[side]], self.random)
            if place != place_of(self.view, brigade):
                self.act("move", brigade, block=place)

    def fire(self) -> None:
        active = self.view.clock.side or ""
        for firer in self.brigades_of(self.view.enemy(active)):
            block = self.view.get(BLOCK, firer)
            if block and (targets := occupants(self.view, block, active)):
                self.shots.append(self.act("fire", firer, target=targets[0].name).outcome)

    def assault(self) -> None:
        """Every fight is fought, the Factory first, and the first has all the planes."""
        active = self.view.clock.side or ""
        helped: list[Group] = []
        for block in sorted(contested_blocks(self.view), key=lambda block: block != self.city.key):
            view = self.view
            attacker, *friends = occupants(view, block, active)
            defender, *allies = occupants(view, block, view.enemy(active))
            helpers = [brigade for brigade in self.free_beside(block, active) if brigade not in helped][:1]
            joining = [*friends, *allies, *helpers][:2]
            helped += joining
            planes = f"{planes_free(view, active)}/{planes_free(view, view.enemy(active))}"
            others = {name: brigade.name for name, brigade in zip(("third", "fourth"), joining, strict=False)}
            self.act("assault", attacker, defender=defender.name, air=planes, **others)

    def free_beside(self, block: str, side: str) -> list[Group]:
        view = self.view
        fights = contested_blocks(view)
        beside = [place for place in self.streets[block] if place not in fights]
        return [brigade for brigade in self.brigades_of(side) if place_of(view, brigade) in beside]

    def refill(self) -> None:
        if sides_to_refill(self.view):
            self.act("refill", None)
