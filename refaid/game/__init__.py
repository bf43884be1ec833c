"""The one door: opens a game, takes a line, saves the entry."""
