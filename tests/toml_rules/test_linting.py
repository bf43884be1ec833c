from table import shell, write

SIDES = 'sides = ["red", "blue"]\n'


def test_check_reports_every_fault_by_its_place():
    faulty = '''
        titel = "x"
        [charts.crt]
        grid = """
        d6   a    b
        1-2  hit  hit
        4-6  hit  miss
        """
        [charts.ok]
        grid = "d6,a\\n1-6,-> nowhere"
        [rolls.shoot]
        for = "unit"
        dice = "2x6"
        at_least = "unit.strenth"
        modifers = {}
        owed = { step = "tea" }
        results.win = { then = "limbo", count = { gold = 1 } }
    '''
    faults = shell("check", write("r.toml", SIDES + faulty), status=1)
    for fault in (
        "r.toml: There is no key 'titel'. Did you mean title?",
        "charts.crt: There is a gap",
        "charts.ok: There is no chart 'nowhere'",
        "rolls.shoot: There is no key 'modifers'. Did you mean modifiers?",
        "rolls.shoot.dice",
        "Did you mean unit.strength?",
        "no step 'tea'",
        "never gives 'win'",
        "no roll 'limbo'",
        "no counter 'gold'",
    ):
        assert fault in faults


def test_check_runs_the_authors_examples():
    write("r.toml", SIDES + '[rolls.t]\ndice="d6"\nat_least=4\n[[examples]]\nlines=["t = 3"]\noutcome="pass"')
    assert "should give pass, but gives fail" in shell("check", "r.toml", status=1)
