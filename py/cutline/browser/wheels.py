"""The wheels that the site bundles, and that this Python has not installed yet."""

from typing import Any

from . import parts

waiting: dict[str, dict[str, Any]] = {}  # The entries of the site's lock file, by package.


def package_of(module: str) -> str | None:
    """The waiting package that has this module, or that goes by this name."""
    top, project = module.partition(".")[0], module.lower().replace("_", "-")
    found = (name for name, entry in waiting.items() if top in entry["imports"] or name == project)
    return next(found, None)


def files_for(packages: list[str]) -> list[str]:
    """The wheels of these packages, and of the waiting ones that they depend on."""
    return [waiting[package]["file_name"] for package in _with_dependencies(packages)]


def parts_for(packages: list[str]) -> list[str]:
    """The first parts that those wheels still lack."""
    split = (each for each in _with_dependencies(packages) if waiting[each].get("is_split"))
    return [part for part in map(parts.first_of, split) if part not in parts.unpacked]


def _with_dependencies(packages: list[str]) -> list[str]:
    needed = list(packages)
    for package in needed:
        depends = waiting[package]["depends"]
        needed += [each for each in depends if each in waiting and each not in needed]
    return needed


def bundled_cause(error: BaseException | None) -> str | None:
    """The module that the site bundles, if the lack of one caused this error."""
    if isinstance(error, ModuleNotFoundError):
        return error.name if error.name and package_of(error.name) else None
    return bundled_cause(error.__cause__) if error else None
