"""The release of Pyodide that package.json names. All else about it is read from the release."""

import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Release:
    version: str
    lock: dict[str, Any]  # Its list of the packages in its distribution.

    @classmethod
    def of(cls, about: bytes, lock: bytes) -> "Release":
        """From the npm package's package.json and pyodide-lock.json."""
        return cls(json.loads(about)["version"], json.loads(lock))

    @property
    def python(self) -> str:
        """The version of its Python."""
        return str(self.lock["info"]["python"])

    @property
    def platform(self) -> str:
        """The platform tag of the compiled wheels that it can load."""
        return f"pyemscripten_{self.lock['info']['abi_version']}_wasm32"

    @property
    def distribution(self) -> str:
        """The address of its packages."""
        return f"https://cdn.jsdelivr.net/pyodide/v{self.version}/full/"
