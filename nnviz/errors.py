"""The one error that is meant for users."""


class InputError(ValueError):
    """The input can't be used. The message is a translated sentence that names the cause."""
