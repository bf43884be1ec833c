"""Close assault. The article gives the dice, and the results are house."""

from refaid.api import Chapter, Group, GroupName, Position, Refusal, Roll, Table, Word
from refaid_stalingrad.aircraft import PAIR, air_support, commit_aircraft, pair_in, tell_of_planes_flown
from refaid_stalingrad.brigades import combat_points, is_brigade_in_the_field
from refaid_stalingrad.casualties import FATES, less_for_hits, take_casualties
from refaid_stalingrad.combat import FIRE_OUTCOMES, check_foes, fire_table
from refaid_stalingrad.contact import Fight, fights, warn_if_out_of_contact

chapter = Chapter()

HAS_FOUGHT = chapter.fact("has_fought", "group", False, passing=True)  # in this period


def unfought(position: Position) -> list[Fight]:
    return [
        fight
        for fight in fights(position)
        if not any(position.get(HAS_FOUGHT, brigade) for brigade in (*fight.active, *fight.others))
    ]


def likely_attackers(position: Position) -> list[str]:
    return [brigade.name for fight in unfought(position) for brigade in fight.active]


def likely_defenders(position: Position) -> list[str]:
    return [brigade.name for fight in unfought(position) for brigade in fight.others]


@chapter.command(
    "assault",
    {
        "attacker": GroupName(suggest=likely_attackers),
        "defender": GroupName(suggest=likely_defenders),
        "third": GroupName(default=None, label="Another brigade"),
        "fourth": GroupName(default=None, label="A fourth brigade"),
        "air": Word(PAIR, "2/1", default="0/0", keyed=True, label="Planes, attacker/defender", suggest=air_support),
    },
    letter="a",
    cite="Close assault",
    outcomes=FIRE_OUTCOMES,
    provenance="house",
    label="Assault",
    steps=["assault"],
    offered=is_brigade_in_the_field,
)
def assault(
    table: Table, attacker: Group, defender: Group, third: Group | None, fourth: Group | None, air: str
) -> None:
    """Each side throws a die and adds its CP, and air=A/B for its aircraft. The loser takes the fire table.
    More brigades may join either side, as in assault g1 g2 s1. The odds are of a loss to either side."""
    named = [brigade for brigade in (attacker, defender, third, fourth) if brigade]
    check_foes(table, named, "Close assault")
    attackers, defenders = two_sides(table, named)
    attacking_planes, defending_planes = pair_in(air)

    ruling = table.ruling("Close assault, ", *listed(attackers), " on ", *listed(defenders))
    attack = assault_die(table, "attack", attackers, attacking_planes)
    defence = assault_die(table, "defence", defenders, defending_planes)
    margin = attack.total - defence.total
    losers = defenders if margin >= 0 else attackers
    outcome = table.decide(fire_table(abs(margin)), final=True)
    table.report(margin=margin)
    if outcome == "no-effect":
        ruling.announce(outcome, f"{attack} against {defence}, a stand-off")
    else:
        # The table destroys one stand, and not the brigade.
        name = losers[0].name if len(losers) == 1 else table.label(losers[0].side)
        verdict = f"{name} DAMAGED" if outcome == "damaged" else f"{name} STAND DESTROYED"
        lose = "loses" if len(losers) == 1 else "lose"
        working = [f"{attack} against {defence}, ", *listed(losers), f" {lose} by {abs(margin)}"]
        ruling.announce(verdict, *working, as_written=True)
    warn_if_out_of_contact(table, attackers, defenders)
    take_casualties(table, losers, FATES[outcome])

    mark_as_fought(table, attackers, defenders)
    for brigades, planes in ((attackers, attacking_planes), (defenders, defending_planes)):
        if planes:
            tell_of_planes_flown(table, brigades[0].side)


def two_sides(position: Position, named: list[Group]) -> tuple[list[Group], list[Group]]:
    """The side that is named first attacks."""
    attackers = [brigade for brigade in named if brigade.side == named[0].side]
    defenders = [brigade for brigade in named if brigade.side != named[0].side]
    if not defenders:
        # The referee has allowed a fight between friends.
        return named[:-1], named[-1:]
    stands = [stand for brigade in named for stand in position.units(brigade)]
    if len(set(stands)) < len(stands):
        raise Refusal("A brigade is named twice, or is part of another that is named. Name each once.")
    return attackers, defenders


def listed(brigades: list[Group]) -> list[str | Group]:
    pieces: list[str | Group] = [brigades[0]]
    for brigade in brigades[1:]:
        pieces += [" and ", brigade]
    return pieces


def assault_die(table: Table, purpose: str, brigades: list[Group], planes: int) -> Roll:
    """A die, plus the brigades' Combat Points, plus 1 for each aircraft."""
    side = brigades[0].side
    commit_aircraft(table, side, planes)
    points = sum(table.get(combat_points, brigade) for brigade in brigades)
    modifiers = [(points, "CP"), less_for_hits(table, brigades), (planes, "for aircraft")]
    return table.roll("d10", purpose, *modifiers, side=side, good="high")


def mark_as_fought(table: Table, attackers: list[Group], defenders: list[Group]) -> None:
    for brigade in attackers:
        if table.get(HAS_FOUGHT, brigade):
            table.warn(brigade, " has been in an assault already in this period.")
    for brigade in (*attackers, *defenders):
        table.set(HAS_FOUGHT, brigade, True)


@chapter.at_period_end
def draw_breath(table: Table) -> None:
    for brigade in table.groups():
        table.unset(HAS_FOUGHT, brigade)
