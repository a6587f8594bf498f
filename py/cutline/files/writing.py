"""Writing files so that a failure leaves the old ones whole."""

import os
from collections.abc import Mapping
from pathlib import Path

from cutline.errors import CutlineError


def check_writable(path: Path) -> None:
    """Renaming over a file would ignore that it is read-only."""
    if not os.access(path, os.W_OK):
        raise CutlineError(f"{path} is read-only. Choose another name.")


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write every file in full beside its place, and only then rename each into it."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            target = path.resolve()  # A link stays a link.
            draft = target.with_name(f".cutline-{os.urandom(16).hex()}.tmp")
            try:
                with draft.open("xb") as file:
                    drafts[draft] = target
                    if target.exists():
                        draft.chmod(target.stat().st_mode & 0o7777)
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
            except OSError as error:
                message = f"Cannot write {path}: {error.strerror}. No file was changed."
                raise CutlineError(message) from None
        for draft, target in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
