"""The odds of a line, found by running its own rule on the ordinary table.

They are counted where every way for the dice to fall can be tried, and otherwise estimated by trial play.
`finding.py` is the way in. Nothing is imported here, so that start-up does not pay for it.
"""
