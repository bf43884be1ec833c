"""Sharing a game from the dashboard: its addresses, and the requests that phones send."""
