"""The error that every interface shows to its user."""


class InputError(ValueError):
    """Bad input. The message names the cause, and is fit to show as it is."""
