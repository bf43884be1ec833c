"""What every ruleset must do, whoever wrote it. `refaid.testing.check_conformance` runs these."""
