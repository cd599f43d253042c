"""No-guess boards and mine odds, worked out in other processes, which cannot harm this one."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .service import ODDS, REPLAYS, SolverError, deal_no_guess, run

__all__ = ["ODDS", "REPLAYS", "SolverError", "deal_no_guess", "run"]


def __getattr__(name: str) -> Any:
    # The workers import this package too, and must not load Django with it.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".service", __name__), name)
