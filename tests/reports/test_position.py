from table import shell, shown


def test_show_begins_with_the_title(battle):
    assert shell("show", "g.refaid", "--as", "soviet").startswith("Hedgehog Defense\n")
    assert shown("g.refaid", "--as", "PUBLIC")["reminders"] == []
