"""The one error that users are meant to see."""


class DelvekitError(Exception):
    """A request or a file that cannot be used. The message names the cause and the mend."""
