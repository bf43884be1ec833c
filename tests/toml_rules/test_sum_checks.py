import pytest

from table import shell, write
from toml_games import SIDES, faults_in, game_with

RULES = """
    markers = ["shaken"]
    sequence = [{ side = "each", steps = ["move", "fight"] }]
    weapons.lance = { kind = "shock" }
    types.knights = { strength = 4, class = "heavy", weapons = ["lance"] }
    types.foot = { strength = 4, class = "light", weapons = ["lance"] }
    counters.order = { of = "unit", track = ["steady", "ragged"] }
    settings.sky = { default = "fine", options = ["fine", "rain"] }
    decks.pack = { cards = ["standard", "dusk"] }
    dice.battle.faces = ["sword", "flag"]
    tables.melee.grid = "a,knights,foot\\nknights,1,2\\nfoot,3,4"
"""


def rule_with(condition):
    return f"""{RULES}
        [rolls.t]
        for = "unit"
        against = "unit"
        choices.range = ["short", "long"]
        draw = "pack"
        do = {{ when = "{condition}", kill = true }}
    """


@pytest.mark.parametrize(
    ("condition", "advice"),
    [
        ("target.type == 'knight'", "target.type is never 'knight'. Did you mean 'knights'?"),
        ("'Foot' != unit.type", "Did you mean 'foot'?"),
        ("unit.type in ('foot', 'guns')", "unit.type is never 'guns'. Write 'knights' or 'foot'."),
        ("unit.class == 'haevy'", "Did you mean 'heavy'?"),
        ("unit.order >= 'raged'", "Did you mean 'ragged'?"),
        ("sky == 'rainy'", "Did you mean 'rain'?"),
        ("step == 'fihgt'", "Did you mean 'fight'?"),
        ("target.side == 'blu'", "Did you mean 'blue'?"),
        ("winner == 'green'", "Write 'red', 'blue' or 'draw'."),
        ("range == 'lng'", "Did you mean 'long'?"),
        ("weapon == 'lanse'", "Did you mean 'lance'?"),
        ("weapon.kind == 'shok'", "Did you mean 'shock'?"),
        ("card == 'dsk'", "Did you mean 'dusk'?"),
        ("card.suit == 'heart'", "Did you mean 'hearts'?"),
        ("count(side, each.type == 'fot') > 1", "each.type is never 'fot'"),
        ("before.unit.order == 'stedy'", "Did you mean 'steady'?"),
        ("unit.shaken == 'yes'", "unit.shaken is never a word"),
        ("unit.class > 2", "unit.class is a word"),
        ("unit.type == knights", "put it in quotes: 'knights'"),
        ("unit.strenght > 1", "Did you mean unit.strength?"),
        ("strength > 1", "Did you mean unit.strength or"),
        ("taget.strength > 1", "Did you mean target.strength?"),
        ("each.shaken", "each is for only, count"),
        ("pack.lft > 1", "Did you mean pack.left?"),
        ("count(grop, each.shaken)", "Did you mean group?"),
        ("lookup(mele, unit.type, target.type) > 1", "Did you mean melee?"),
        ("lookup(melee, unit.class, target.type) > 1", "no row for heavy or light"),
        ("faces(6) > 0", "reads dice that have been thrown"),
    ],
)
def test_a_mistake_in_a_sum_is_found_with_its_place_and_what_to_write(condition, advice):
    faults = faults_in(rule_with(condition))
    assert "r.toml, rolls.t.do: " in faults
    assert advice in faults


def test_a_word_that_a_scenario_may_give_a_unit_is_no_mistake():
    assert "sound" in shell("check", write("r.toml", SIDES + rule_with("unit.class == 'elephant'")))


def test_a_misspelt_word_lets_the_game_start_with_a_warning():
    game = game_with(rule_with("target.type == 'knight'"))
    assert "Did you mean 'knights'?" in game.log()
    assert "knight" not in game.log("public")


def test_an_unknown_name_is_not_answered_with_every_name():
    fault = faults_in(rule_with("zzz > 1")).strip()
    assert "more" not in fault
    assert len(fault) < 220


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ('rules.t = { dice = "d6" }', "write it under [rolls.t]"),
        ('rolls.t = { dice = "d6", when = "turn > 1" }', "owed = { when"),
        ('rolls.t = { do.say = "Hi." }', "written under [rules]"),
        ('rules.t = { for = "unit" }', "It does nothing"),
        ('rules.t = { at = "mov", do.say = "Hi." }', "Did you mean move?"),
        ('rules.t = { at = "move", do.then = "u" }\nrolls.u.dice = "d6"', 'owe = "u"'),
        ('rules.t = { for = "unit", at = "move", do.lose = "d3" }', "throws no dice"),
        ('rules.t = { for = "unit", do.count.class = 1 }', "Add [counters.class]"),
        ('rules.t = { for = "unit", do.set.order = "raged" }', "Did you mean ragged?"),
        ('rules.t = { for = "unit", do = { on = "groop", kill = true } }', "Did you mean group?"),
        ("rules.t = { do.kill = true }", "nobody to act on"),
        ("rules.t = { do.finish = true }", "Add [victory]"),
        ('rules.t = { do.go_to = "next tern" }', "Did you mean next-turn?"),
        ('rules.t = { do.shuffle = "pak" }', "Did you mean pack?"),
        ('rules.t = { do = { ask = "Well?", options.yes = {} } }', "at least two options"),
        (
            'rules.t = { do = { ask = "Well?", options = { a = { kil = 1 }, b = {} } } }',
            "options.a #1: There is no key",
        ),
        ('rules.t = { do.say = "{trun}" }', "Did you mean turn?"),
        ('rolls.t = { dice = "d6", number = "hits", hits_on = 4 }', "only once the dice are thrown"),
        ('rolls.t = { dice = "d6", hits_on = 4, reroll = "once" }', "Did you mean ones?"),
        ('rolls.t = { dice = "batle" }', "Did you mean battle?"),
        ('rolls.t = { dice = "battle", hits_on = "swords" }', "Did you mean sword?"),
        ('rolls.t = { dice = "battle", score = "faces(\'flags\')" }', "Did you mean flag?"),
        ('rolls.t = { dice = "battle", at_least = 2 }', "no score to hold against"),
        ('rolls.t = { dice = "d6", outcomes = { a = "otherwise", b = "total > 1" } }', "Put it last"),
        ('rolls.t = { dice = "d6", outcomes.a = "" }', "It has no condition"),
        ('rolls.t = { dice = "d6", let = { a = "b", b = "1" } }', "let.a: 'b' means nothing"),
        ('rolls.t = { dice = "d6", draw = "pack" }', "made one way"),
        ('types.guns = { weapons = ["lanse"] }', "Did you mean lance?"),
        ("types.guns = { fire = [3, 2], guard = [1] }", "guard has 1 step, but the type has 2"),
        ('types.guns = { fire = "unit.strenght * 2" }', "Did you mean unit.strength?"),
        ('types.guns = { order = "stedy" }', "not on its track"),
        (
            'types.guns = { strength = 1, cost = "ten" }\ntypes.cart.cost = 2',
            "cost is 'ten', where another type has a number",
        ),
        ('types.guns.markers = ["smoke"]', "at the top, before any [heading]"),
        ('weapons.pike = { kinds = "long" }', "It has kinds where another weapon has kind"),
        ('rules.t = { for = "unit", do.unmark = "shakn" }', "Did you mean shaken?"),
        ('rolls.t = { dice = "battle", score = "sword", reroll = "misses" }', "has no 'misses' to throw again"),
        ('counters.a = { spill = "order" }', "no side counter 'order'"),
        ('values.side = { a = "side.b", b = "enemy.a" }', "worked out from each other"),
        ('counters.a.start = "side.a + 1"', "a is worked out from itself"),
        ('decks.bag.cards = { a = "bag.left" }', "bag is worked out from itself"),
        ('tables.t.grid = "a,b,c\\nd,1"', "The row d has 1 cell under 2 headings"),
    ],
)
def test_other_mistakes_are_named(rules, fault):
    assert fault in faults_in(f"{RULES}{rules}")
