"""Which files a caller may read."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeAlias

from fitline.core import limits
from fitline.core.errors import InputError, quoted
from fitline.core.problem import Upload

FileReader: TypeAlias = Callable[[str], Upload]


def from_stream(name: str, stream: BinaryIO) -> Upload:
    content = stream.read(limits.FILE_BYTES + 1)
    limits.check_size("file", len(content))
    return Upload(name, content)


def any_file(path: str) -> Upload:
    """For a person's own command line or program."""
    try:
        with open(path, "rb") as stream:
            return from_stream(Path(path).name, stream)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", "Not a path")
        raise InputError(f"file: cannot read {quoted(Path(path).name)}. {reason}. Check the path.") from None
