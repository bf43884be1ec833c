import pytest

from table import Play


def test_a_waiting_line_says_what_it_has_found_and_how_to_go_on():
    assert Play("sunken-road").text("f 12 c2 +1 = 2") == (
        "So far: Small arms, strength 12, column 9-15: H3. "
        "'f 12 c2 +1' waits for d6 (Central, Inf 3): type just the face, such as 5."
    )


def test_a_long_batch_tells_only_its_latest_findings():
    text = Play("tractor-factory").text(f"artillery s1 inf x4 s2 inf x2 = {'1 9 ' * 5}")
    assert text.startswith("So far: …; ")
    assert text.count("NO EFFECT") == 4


@pytest.mark.parametrize("viewer", ["public", "allied", "central"])
def test_players_learn_nothing_of_what_was_found(viewer):
    game = Play("sunken-road", "f 12 c2 +1 = 2")
    assert "H3" not in f"{game.show(viewer)} {game.log_json(viewer)}"


@pytest.mark.parametrize(
    ("line", "rest", "total"), [("3d6 = 2", "5 4", 11), ("2d6+3 = 1", "5", 9), ("d66 = 3", "5", 35)]
)
def test_a_lone_number_that_cannot_be_the_total_is_the_first_face(line, rest, total):
    game = Play("basic")
    assert game.text(line).endswith(f"such as {rest}.")
    assert game.play(f"roll {rest}")["values"] == {"total": total}


def test_a_waiting_line_is_called_by_what_it_is_for():
    game = Play("hedgehog", "set dice=table", "nn")
    assert game.text("20d6 4+").startswith("A throw waits for 20d6 4+:")
    assert game.text("skip dice") == "Skipped: 20d6 4+. [referee]"
    assert game.text("r reinforcements").startswith("German reinforcements")
