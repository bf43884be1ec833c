from refaid.api import Choice, Count, Modifier, Number, OneUnit, Word
from refaid.commands.labels import argument_label, setting_label
from refaid.engine.ruleset import Chapter


def test_an_argument_goes_by_its_label_or_else_its_name_made_readable():
    assert argument_label("at", OneUnit(label="Target")) == "Target"
    assert argument_label("n", Count(label="Guns")) == "Guns"
    assert argument_label("mod", Modifier()) == "Modifier"
    assert argument_label("long_range", Number()) == "Long range"


def test_any_kind_takes_an_example():
    assert [kind.example for kind in (Modifier(example="+1"), Word(".+", "h1"), Number())] == ["+1", "h1", ""]


def test_a_rulesets_own_kind_need_not_know_of_labels():
    class Bare(Choice):
        def __init__(self):
            self.words = ("a", "b")

    class Busy(Choice):
        def label(self):
            return "its own business"

    assert (argument_label("block", Bare()), Bare().example) == ("Block", "")
    assert argument_label("block", Busy()) == "Block"


def test_a_sides_setting_is_labelled_with_its_side():
    chapter = Chapter()
    quality = chapter.setting("quality", 1, Number(), "", of="side", label="Troop quality", rare=True)
    guns = chapter.fact("aa", "side", 1, Number(), label="AA guns")
    assert quality.rare
    assert setting_label(quality, "German") == "German troop quality"
    assert setting_label(guns, "German") == "German AA guns"
    assert setting_label(chapter.setting("tank_riders", 1, Number(), "")) == "Tank riders"
