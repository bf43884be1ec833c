"""The one error that users are meant to see."""


class Refusal(Exception):
    """Input that cannot be taken. The message names the cause and a remedy; nothing has changed."""
