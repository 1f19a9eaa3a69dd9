"""The one exception that users are meant to see."""


class OttenokError(Exception):
    """A problem that the user can fix. The message names the cause and, if it can, the fix."""
