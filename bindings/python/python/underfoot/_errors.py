"""What a refused call raises."""


class Error(Exception):
    """A refused call. Its message names the input and the cause, and nothing has changed."""


class InvalidInputError(Error, ValueError):
    """An argument is not usable: NaN, a negative radius, an array of the wrong shape."""


class NotFoundError(Error, LookupError):
    """An id or a name refers to nothing, or to something that was removed."""


class TooLargeError(Error):
    """The request is past a stated limit of size, range or memory."""


class CorruptError(Error):
    """Stored data is damaged or cut short."""


class UnsupportedError(Error):
    """Stored data is from a later version, or uses something that is not read."""


class IoError(Error, OSError):
    """The operating system refused a read or a write."""


class NotLoadedError(Error):
    """A ray, a sight line or a height depends on a sector that is not loaded."""


class InternalError(Error):
    """A fault in Underfoot itself. What the call was changing may be left half changed."""


class ReadWarning(UserWarning):
    """A reader left out or changed part of a file."""


# Tracebacks then name them as users do.
for _class in Error, *Error.__subclasses__(), ReadWarning:
    _class.__module__ = "underfoot"
