"""Writes that cannot leave half a file."""

import contextlib
import errno
import os
import stat
import sys
from pathlib import Path

from fortune_luck._files.sharing import retry_while_in_use

_ADVICE = {
    errno.EBUSY: "a file that is mounted by itself, as into a container, cannot be replaced; "
    "mount its folder instead",
    errno.EACCES: "a save puts a new file in the old one's place, so its folder must be writable",
    errno.EPERM: "a save puts a new file in the old one's place, which a folder such as /tmp "
    "allows only to the file's owner; use a folder of its own",
}
_ADVICE[errno.EXDEV] = _ADVICE[errno.EBUSY]
_ADVICE[errno.EROFS] = _ADVICE[errno.EACCES]


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step, keeping its permissions, its owner and any link to it."""
    path = Path(os.path.realpath(path))
    old = path.stat() if path.exists() else None
    if old and not (stat.S_ISREG(old.st_mode) and os.access(path, os.W_OK)):
        raise PermissionError("it is read-only, or not an ordinary file")

    draft = path.with_name(f".{path.name[:50]}.{os.urandom(6).hex()}.tmp")
    try:
        _write_draft(draft, data, old)
        retry_while_in_use(lambda: draft.replace(path))
    except OSError as error:
        raise with_advice(error) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def with_advice(error: OSError) -> OSError:
    if sys.platform == "win32" or error.errno not in _ADVICE:
        return error
    return OSError(error.errno, f"{error.strerror} ({_ADVICE[error.errno]})")


def _write_draft(draft: Path, data: bytes, old: os.stat_result | None) -> None:
    mode = 0o600 if old else 0o666  # a private file's draft must not be readable either
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if old and sys.platform != "win32":
        # The group can often be kept where the owner cannot.
        with contextlib.suppress(OSError):
            os.chown(draft, -1, old.st_gid)
        with contextlib.suppress(OSError):
            os.chown(draft, old.st_uid, -1)
        draft.chmod(stat.S_IMODE(old.st_mode))
