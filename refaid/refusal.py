"""The one error that users are meant to see."""


class Refusal(Exception):
    """Input that cannot be taken. The message names the cause and a remedy; nothing has changed."""


class RuleFailure(Refusal):
    """A line refused through a fault in its ruleset, and none of the referee's."""
