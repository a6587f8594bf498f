"""Slow results, kept on disk under a hash of all that they depend on."""

import io
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from uuid import uuid4

from .paths import CACHE


def cached(kind: str, inputs: bytes, make: Callable[[], bytes]) -> bytes:
    """The result of `make`, which runs only if these inputs are new. Builds may run at once."""
    path = CACHE / kind / sha256(inputs).hexdigest()
    if path.exists():
        return path.read_bytes()
    result = make()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(uuid4().hex)
    draft.write_bytes(result)
    with suppress(PermissionError):  # Windows: another build wrote it first, and is reading it.
        draft.replace(path)
    return result


def zipped(files: Mapping[str, bytes]) -> bytes:
    """An uncompressed zip with no dates, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    """The files in a zip, by name."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
