"""Failures that reach the user as one message and an exit code, with no traceback."""


class LdaError(Exception):
    """The run failed. The message says what failed and what to do next."""

    exit_code = 1


class InputError(LdaError):
    """Bad settings, flags or input. The message names the file, row or setting, and the remedy."""

    exit_code = 2


class BusyError(LdaError):
    """Another run holds the output folder."""

    exit_code = 75
