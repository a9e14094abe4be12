"""The variants there are. A new one is a file in `variants/`, and its class here."""

from .variant import Rules
from .variants.exact import Exact
from .variants.gravity import Gravity
from .variants.inarow import InARow
from .variants.misere import Misere
from .variants.qubic import Qubic
from .variants.renju import Renju
from .variants.ultimate import Ultimate
from .variants.vanishing import Vanishing

VARIANTS: list[type[Rules]] = [InARow, Misere, Exact, Gravity, Vanishing, Renju, Qubic, Ultimate]


def names() -> list[str]:
    """Every named game, and an example of every variant that takes any size."""
    named = [name for variant in VARIANTS for name in variant.games]
    return named + [f"6x5k4{each.suffix}" for each in VARIANTS if each.suffix is not None]
