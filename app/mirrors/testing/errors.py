"""The ways in which testing ends early."""


class CannotTestError(Exception):
    """The message is written for the user, and says how to mend it."""


class OutOfTimeError(Exception):
    pass
