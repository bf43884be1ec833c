"""A view of a game as text, JSON, Markdown or HTML."""
