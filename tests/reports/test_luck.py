from pathlib import Path

from table import shell


def luck(viewer):
    """The rolls and the total thrown in each row of the report's table of luck."""
    shell("report", "g.refaid", "-o", f"{viewer}.md", "--as", viewer)
    section = Path(f"{viewer}.md").read_text(encoding="utf-8").partition("The luck of the dice")[2].partition("\n#")[0]
    rows = [[cell.strip() for cell in line.split("|")] for line in section.splitlines() if line.startswith("|")]
    return [(int(row[3]), int(row[4])) for row in rows[2:]]


def test_under_fog_a_sides_dice_are_counted_for_it_alone():
    shell("new", "route-patrol", "g.refaid")
    shell("run", "g.refaid", "k sc x4", "nn", "r morale 1 2")
    assert [luck(viewer) for viewer in ("referee", "soviet", "german", "public")] == [[(1, 3)], [(1, 3)], [], []]


def test_dice_thrown_for_a_hidden_unit_are_left_out_of_a_batch():
    shell("new", "stalingrad", "g.refaid", "--set", "fog=no")
    shell("run", "g.refaid", "add soviet inf", "add soviet tank hidden=yes")
    shell("run", "g.refaid", "set soviet inf status=repair", "set soviet tank status=repair", "next repair", "r 2 5")
    assert [luck(viewer) for viewer in ("referee", "soviet", "german")] == [[(2, 7)], [(2, 7)], [(1, 2)]]
