"""Run as a process of its own, so that the folder first on PYTHONPATH supplies the rulesets.

Takes a package's name, and on standard input each scenario's lines. Prints what came of them as JSON.
"""

import importlib
import json
import sys

from refaid.testing import Sandbox, check_conformance


def played(scenario, lines):
    game = Sandbox(scenario)
    results = [game.play(line) for line in lines]
    rulings = [{"outcome": result.get("outcome"), "values": result.get("values", {})} for result in results]
    return {
        "steps": [{"line": line} | ruling for line, ruling in zip(lines, rulings, strict=True)],
        "show": game.show(),
    }


if __name__ == "__main__":
    check_conformance(importlib.import_module(sys.argv[1]).rules)
    games = {scenario: played(scenario, lines) for scenario, lines in json.load(sys.stdin).items()}
    files = [module.__file__ for name, module in sys.modules.items() if name.partition(".")[0] == sys.argv[1]]
    json.dump({"files": files, "games": games}, sys.stdout)
