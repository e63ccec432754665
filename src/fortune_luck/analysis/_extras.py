"""Optional dependencies."""

import importlib.util

from fortune_luck._errors import MissingExtraError


def is_installed(module: str) -> bool:
    """Look without importing, which for Numba takes most of a second."""
    try:
        return importlib.util.find_spec(module) is not None
    except ImportError:
        return False


def install_command(extra: str) -> str:
    return f'pip install "fortune_luck[{extra}]"'


def require(module: str, extra: str, purpose: str) -> None:
    if not is_installed(module):
        raise MissingExtraError(f"{purpose} needs {module}; run: {install_command(extra)}")
