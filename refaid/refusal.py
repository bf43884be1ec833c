"""The one error that users are meant to see."""


class Refusal(Exception):
    """Input that cannot be taken. The message names the cause and a remedy; nothing has changed."""


class Breach(Refusal):
    """A line that breaks a rule of the game, and so could be forced."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Put force in front to allow it.")
        self.cause = cause


class RuleFailure(Refusal):
    """A line refused through a fault in its ruleset, and none of the referee's."""
