"""Lotterie and 17 & 4. The names exported here are the whole public Python interface."""

from kartentisch.evening import Evening
from kartentisch.games.refusal import Refusal

__all__ = ["Evening", "Refusal", "__version__"]
__version__ = "1.0.0"
