from table import Play


def test_set_overrides_facts_units_and_the_clock():
    game = Play("hedgehog", "k gi", "set german hesitation_point=1", "set german inf status=active group=a")
    assert (game.side("german")["hesitation_point"], game.side("german")["lost"]) == (1, 0)
    assert game.unit("Inf 1", side="german")["group"] == "a"
    assert "[referee]" in game.text("set german.hesitation_point=auto turn=3 side=german step=mobile winner=draw")
    assert game.side("german")["hesitation_point"] == 4
    assert game.show()["clock"] == {"turn": 3, "side": "german", "step": "mobile-fire", "period": None}
    assert game.fact("winner") == "draw"


def test_force_lets_a_breach_through_as_the_referees_ruling():
    game = Play("hedgehog", "r 1 6")
    game.refuses("sortie rockets", "26.34", "force")
    assert game.text("force sortie rockets").endswith("[referee]")


def test_none_for_a_derived_fact_has_it_worked_out_again():
    game = Play("hedgehog", "set german hesitation_point=9")
    assert "worked out by the aid" in game.text("set german hesitation_point=none")
    assert "destroyed" in game.text("k gi")
    assert game.side("german")["hesitation_point"] == 4
    game = Play("stalingrad", "add german tank group=g1", "set g1 cp=none")
    assert game.group("g1")["cp"] == 2


def test_none_for_a_derived_fact_is_harmless_at_set_up_and_when_adding():
    assert Play("hedgehog", "k gi", german__hesitation_point="none").side("german")["hesitation_point"] == 4
    assert Play("taylor", "add red officer name=Ney leadership=none").unit("Ney")["leadership"] == 2


def test_a_changed_setting_is_told_in_the_referees_words():
    assert Play("hedgehog").text("set dice=table").startswith("The players now throw the dice.")
    assert Play("hedgehog").text("set aa_hits=pass").startswith("AA hits last for: one pass, from now on.")
    assert Play("basic").text("set red break_by=strength").startswith("Red: its break point now counts strength lost.")
