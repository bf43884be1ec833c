"""What help says: what applies now, the commands, the keys, the rules, and what a search finds."""

from collections.abc import Sequence
from dataclasses import dataclass

from refaid.commands.actions import Action, action_for, actions, actions_settling
from refaid.commands.argument_reader import usage
from refaid.commands.examples import example_line
from refaid.commands.labels import holder_label, readable, setting_label
from refaid.commands.lookup import GENERAL, topic_heading, topics_about, topics_citing
from refaid.commands.sequence import reminders
from refaid.engine.declarations import Command, OwedRoll, Topic
from refaid.engine.position import REFEREE, Position
from refaid.engine.setup import as_heading
from refaid.engine.state import Holder
from refaid.engine.waiting import listed_due
from refaid.reports.spans import Span, Spans, button, flow, wrap
from refaid.reports.toned_words import in_whole_words, text_in
from refaid.tui.dialogs.palette import Listed, closest_first, first_clause, listed_action
from refaid.tui.keys import KEYS, OTHER_KEYS
from refaid.tui.offers import is_for_any_rules
from refaid.tui.panes.pane import MARGIN
from refaid.tui.panes.text import columns, in_columns, paragraphs
from refaid.words import clean, fold, listing

MOST_OWED = 6
ROOMY = 100  # cells, from which the whole of a command's help stands beside its line
FOR_ANY_GAME = ("add", "mark", "dice", "chart", "note")  # what there is to do where the rules add nothing


@dataclass(frozen=True)
class Explain:
    """A click on a command, an owed roll or a rule, which opens its own page."""

    subject: Action | OwedRoll | Topic


class HelpPages:
    def __init__(self, view: Position, selected: Holder, cells: int) -> None:
        self._view = view
        self._selected = selected
        self._cells = cells

    def now(self) -> list[Spans]:
        view = self._view
        step = view.clock.step
        on_offer = [action for action in actions(view) if action.timely and not action.owed]
        own = [action for action in on_offer if action.command.name in view.rulebook.own_commands]
        also = FOR_ANY_GAME if is_for_any_rules(view) else ()
        commonest = [
            each for each in on_offer if each not in own and (each.command.letter or each.command.name in also)
        ]
        topics = [topic for topic in view.rulebook.rules.topics if step in topic.steps]
        return self._sections(
            ("Owed", self._owed()),
            (holder_label(self._selected, view), self._selection()),
            ("Reminders", columns([[Span("•"), Span(text)] for text in reminders(view)], self._cells)),
            (f"This step: {as_heading(step)}", self._with_examples([*own, *commonest])),
            ("Rules for this step", self._topics(topics, are_whole=True)),
        )

    def _owed(self) -> list[Spans]:
        due = listed_due(self._view)
        rows = []
        for owed in due[:MOST_OWED]:
            pieces = wrap([Span(clean(owed.title), "strong")], self._cells - 2)
            if self._view.viewer == REFEREE:
                pieces += [[button(clean(action.label), action)] for action in actions_settling(owed, self._view)]
            rows += flow(pieces, self._cells - 2, gap=" ")
        advice = []
        if len(due) > MOST_OWED:
            advice.append(f"And {len(due) - MOST_OWED} more.")
        if any(owed.kind == "question" for owed in due):
            advice.append("To answer a question, type the answer or its number.")
        if any(owed.kind != "question" for owed in due):
            advice.append("For the oldest roll, type the faces thrown (5 3), or press Ctrl+R to have the aid throw.")
        return [[Span("  "), *row] for row in (*rows, *paragraphs(" ".join(advice), self._cells - 2, "dim"))]

    def _selection(self) -> list[Spans]:
        if self._selected is None:
            return []
        on_offer = actions(self._view, self._selected)
        return self._with_examples([action for action in on_offer if action.timely and not action.owed])

    def _with_examples(self, offered: Sequence[Action]) -> list[Spans]:
        items = []
        for action in offered:
            about = _in_one_line(action.command.help)
            if self._cells < ROOMY:
                about = first_clause(about)
            example = example_line(action, self._view)
            items.append([Span(action.label, "strong", Explain(action)), Span(example, "accent"), Span(about, "dim")])
        return self._pickable(items)

    def commands(self) -> list[Spans]:
        rulebook = self._view.rulebook
        listed = self._every_command()
        own = [each for each in listed if each.word in rulebook.own_commands]
        common = [each for each in listed if each.word not in rulebook.own_commands]
        typing = [[Span(each.lead.rstrip(": ") or "force", "strong"), Span(each.text)] for each in GENERAL]
        return self._sections(
            (rulebook.rules.title, self._commands(own)),
            ("Rolls that can be owed", self._rolls(list(rulebook.rolls.values()))),
            ("Every game", self._commands(common)),
            ("Typing a line", columns(typing, self._cells)),
        )

    def _every_command(self) -> list[Listed]:
        return [listed_action(action_for(command, self._view)) for command in self._view.rulebook.commands.values()]

    def _commands(self, listed: Sequence[Listed]) -> list[Spans]:
        items = []
        for each in listed:
            click = Explain(each.request) if isinstance(each.request, Action) else None
            items.append([Span(each.label, "strong", click), Span(each.typed, "accent"), Span(each.help)])
        return self._pickable(items)

    def _rolls(self, rolls: Sequence[OwedRoll]) -> list[Spans]:
        return self._pickable(
            [[Span(f"roll {r.name}", "accent", Explain(r)), Span(_in_one_line(r.help))] for r in rolls]
        )

    def keys(self, wanted: str = "") -> list[Spans]:
        keys = [(keys, "", does) for keys, does in OTHER_KEYS]
        keys += [(key.cap.replace("^", "Ctrl+"), key.word, key.help) for key in KEYS.values()]
        found = [each for each in keys if fold(wanted) in fold(" ".join(each))]
        items = [[Span(cap, "strong"), Span(word, "accent"), Span(does)] for cap, word, does in found]
        if not wanted:
            items.insert(0, [Span("Key", "dim"), Span("Or type", "dim"), Span("")])
        return self._pickable(items)

    def rules(self, wanted: str = "") -> list[Spans]:
        """The list of topics, or in full those that a word or a section number finds."""
        rules = self._view.rulebook.rules
        if wanted:
            found = topics_about(wanted, self._view.rulebook)
            return self._in_full(found) or paragraphs(f"No rule mentions '{wanted}'.", self._cells, "dim")
        credit = [*paragraphs(rules.credit, self._cells, "dim"), []] if rules.credit else []
        nothing = paragraphs(f"{rules.title} has no rules to look up.", self._cells)
        return [*credit, *(self._topics(rules.topics) or nothing)]

    def _topics(self, topics: Sequence[Topic], are_whole: bool = False) -> list[Spans]:
        share = 0.3 if are_whole else 0.42
        longest = max((len(topic_heading(topic, is_brief=True)) for topic in topics), default=0)
        room = self._cells - min(longest, int(self._cells * share)) - 6
        items = []
        for topic in topics:
            text = _in_one_line(topic.text)
            beginning = text if are_whole else text_in(in_whole_words([Span(text)], room))
            items.append([Span(topic_heading(topic, is_brief=True), "strong", Explain(topic)), Span(beginning, "dim")])
        return self._pickable(items, share)

    def _in_full(self, topics: Sequence[Topic]) -> list[Spans]:
        return self._sections(*((topic_heading(t), paragraphs(_in_one_line(t.text), self._cells)) for t in topics))

    def found(self, wanted: str) -> list[Spans]:
        rulebook = self._view.rulebook
        rolls = [roll for roll in rulebook.rolls.values() if fold(wanted) in fold(f"roll {roll.name} {roll.help}")]
        typing = [each for each in GENERAL if fold(wanted) in fold(each.lead + each.text)]
        commands = closest_first(self._every_command(), wanted)
        by_name = [each for each in commands if fold(wanted) in fold(f"{each.typed} {each.label}")]
        rows = self._sections(
            ("Commands", self._commands(by_name)),
            ("Rolls that can be owed", self._rolls(rolls)),
            ("Rules", self._topics(topics_about(wanted, rulebook))),
            ("Keys", self.keys(wanted)),
            ("Commands that mention it", self._commands([each for each in commands if each not in by_name])),
            ("Typing a line", [row for each in typing for row in paragraphs(each.lead + each.text, self._cells)]),
        )
        return rows or paragraphs(f"Nothing matches '{wanted}'. Try one word, or its beginning.", self._cells)

    def explaining(self, subject: Action | OwedRoll | Topic) -> list[Spans]:
        if isinstance(subject, Topic):
            return self._in_full([subject])
        declared: Command | OwedRoll
        if isinstance(subject, Action):
            title, declared = subject.label, subject.command
            facts = {"Type": usage(declared), "For short": declared.letter}
            if (example := example_line(subject, self._view)) != facts["Type"]:
                facts["Example"] = example
            facts["Steps"] = listing(map(as_heading, declared.steps))
        else:
            title, declared = f"{readable(subject.name)} roll", subject
            facts = {"Type": f"roll {subject.name} [FACES]"}
        facts["Outcomes"] = listing(declared.outcomes)
        items = [[Span(name, "dim"), Span(text, "strong")] for name, text in facts.items() if text]
        about = [*paragraphs(_in_one_line(declared.help), self._cells), [], *columns(items, self._cells)]
        rows = self._sections((title, about), ("What can be set", self._settable() if declared.name == "set" else []))
        return [*rows, [], *self._in_full(topics_citing(declared.cite, self._view.rulebook))]

    def _settable(self) -> list[Spans]:
        facts = [fact for fact in self._view.rulebook.facts.values() if fact.kind]
        items = [[Span(setting_label(f), "strong"), Span(f"{f.of} {f.name}", "accent"), Span(f.about)] for f in facts]
        return columns(items, self._cells)

    def _pickable(self, items: Sequence[Sequence[Span]], share: float = 0.3) -> list[Spans]:
        """In columns, with a margin for the mark of the selection."""
        rows = []
        for first, *others in in_columns(items, self._cells - 2, share):
            rows.append([MARGIN._replace(click=first[0].click), *first])
            rows += [[Span("  ", "", row[0].click), *row] for row in others]
        return rows

    def _sections(self, *sections: tuple[str, list[Spans]]) -> list[Spans]:
        """Each under its heading. Those with no rows are left out."""
        rows: list[Spans] = []
        for heading, own_rows in sections:
            if own_rows:
                rows += [[], *paragraphs(heading, self._cells, "accent"), *own_rows]
        return rows[1:]


def _in_one_line(text: str) -> str:
    return " ".join(text.split())
