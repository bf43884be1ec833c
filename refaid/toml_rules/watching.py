"""Acts on the triggers whose conditions a line has made true."""

from refaid import api, limits
from refaid.engine.state import Holder, holder_key
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.parties import all_in_play
from refaid.toml_rules.sums.names import Names
from refaid.toml_rules.trigger import Trigger
from refaid.toml_rules.turn_order import go_to
from refaid.toml_rules.victory import finish_if_time_is_up, see_who_is_left


def follow_through(contents: Contents, watches: list[Trigger], table: api.Table, before: api.Position) -> None:
    """One thing may set off another, but each acts only once in a line for any one holder."""
    draft = table.draft
    done: set[tuple[int, str]] = set()
    for _ in range(limits.NESTING):
        so_far = len(done)
        for number, watch in enumerate(watches):
            for holder in _newly_true_for(watch, contents, table, before):
                if (number, holder_key(holder)) not in done:
                    done.add((number, holder_key(holder)))
                    watch.act(table, holder, before)
        draft.provenance = contents.file.provenance
        see_who_is_left(table, before)
        finish_if_time_is_up(table, before, contents)
        draft.provenance = "printed"
        if len(done) > so_far:
            continue
        where, draft.sent_on_to = draft.sent_on_to, None
        if where is None or table.get(api.WINNER):
            return
        go_to(table, where, contents.steps)


def _newly_true_for(watch: Trigger, contents: Contents, table: api.Table, before: api.Position) -> list[Holder]:
    now, then = Names(contents, table, None, before=before), Names(contents, before, None)
    former_groups = _former_groups(table, before) if watch.party == "group" else {}

    def held_before(holder: Holder) -> bool:
        """A newcomer owes its roll, but nothing has happened to it for a rule to act on."""
        if isinstance(holder, api.Unit):
            earlier = before.unit(holder.id)
            return watch.is_a_rule if earlier is None else watch.holds(then, earlier)
        if isinstance(holder, api.Group):
            holder = former_groups[holder]
        return (watch.is_a_rule and _is_empty(before, holder)) or watch.holds(then, holder)

    return [holder for holder in _watched(watch, table, before) if watch.holds(now, holder) and not held_before(holder)]


def _watched(watch: Trigger, table: api.Table, before: api.Position) -> list[Holder]:
    """A rule also watches whatever this line has just taken out of play, and nothing that has never had a unit."""
    if not watch.is_a_rule:
        return [holder for holder in all_in_play(table, watch.party) if watch.is_about(table, holder)]
    if watch.party == "unit":
        were_active = {unit.id for unit in before.units()}
        return [unit for unit in table.units(status=None) if unit.status == api.ACTIVE or unit.id in were_active]
    holders: list[Holder] = list(table.groups()) if watch.party == "group" else all_in_play(table, watch.party)
    return [holder for holder in holders if not _is_empty(table, holder)]


def _is_empty(position: api.Position, holder: Holder) -> bool:
    return isinstance(holder, str | api.Group) and not position.total(holder)


def _former_groups(now: api.Position, before: api.Position) -> dict[api.Group, api.Group]:
    """Each formation under the name that it had before the line."""
    by_id = {formation.id: formation.group for formation in before.formations()}
    return {formation.group: by_id.get(formation.id, formation.group) for formation in now.formations()}
