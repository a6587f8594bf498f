"""Writing files so that a failure leaves the old ones whole."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4

from cutline import CutlineError


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write every file in full beside its place, and only then rename each into it."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            target = path.resolve()  # A link stays a link.
            draft = target.with_name(f".cutline-{uuid4().hex}.tmp")
            try:
                with draft.open("xb") as file:
                    drafts[draft] = target
                    if target.exists():
                        shutil.copymode(target, draft)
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
