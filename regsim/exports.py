"""The public names of a family of instructions, which are those that its package imports."""

from types import ModuleType
from typing import Any


def export_imported(namespace: dict[str, Any]) -> None:
    """Sets the package's `__all__`. mypy cannot join such lists, but follows `import *` where it sees none."""
    namespace["__all__"] = [
        name
        for name, value in namespace.items()
        if not (name.endswith("__") or isinstance(value, ModuleType) or value is export_imported)
    ]
