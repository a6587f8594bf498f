"""The one error that Cutline raises on purpose."""


class CutlineError(ValueError):
    """Something that the user can put right. The message says what, in plain English.

    `field` names the setting at fault, so that a page can show the message beside it.
    """

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
