"""A club's battle, with long names, generals, brigades and divisions."""

from table import game_of, write

RULES = """
title = "Club"
sides = ["french", "allied"]
[types.line]
strength = 6
[types.general]
counts = false
[[sequence]]
side = "each"
steps = ["move", "fire"]
[counters.vp]
of = "side"
[counters.fatigue]
of = "unit"
"""
BRIGADES = {
    ("5th Division", "Kempt", "Sir James Kempt"): ["28th Foot", "32nd Foot", "79th Cameron Highlanders", "95th Rifles"],
    ("5th Division", "Pack", "Sir Denis Pack"): ["1st Royal Scots", "42nd Black Watch", "44th Foot", "92nd Gordons"],
    ("Reserve", "Best", "Oberst Best"): [f"Landwehr-Bataillon {town}" for town in ("Lüneburg", "Münden", "Osterode")],
    ("Reserve", "Buttlar", "Oberstleutnant von Buttlar"): ["Leib-Bataillon", "Gelernte Jäger"],
}


def club_game(*lines, rules=RULES):
    muster = []
    for (division, brigade, general), battalions in BRIGADES.items():
        muster += [f'add allied line name="{name}" group={brigade}' for name in battalions]
        muster += [f'add allied general name="{general}"', f'set {brigade} parent="{division}" commander="{general}"']
    muster += ["add allied general name=Picton", 'set "5th Division" commander=Picton']
    return game_of(str(write("club.toml", f'ruleset = "club"\nruleset_text = """{rules}"""')), *muster, *lines)
