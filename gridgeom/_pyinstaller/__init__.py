"""PyInstaller finds the hooks in this folder through an entry point."""

from pathlib import Path

from gridgeom._public import public_names


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]


def loaded_lazily(package: str) -> list[str]:
    """The modules that a package loads on first use, and those that its subpackages do."""
    found = []
    for name, home in public_names(package).items():
        found.append(f"{home}.{name}" if home == package else home)
        if home == package == "gridgeom":
            found += loaded_lazily(found[-1])
    return found
