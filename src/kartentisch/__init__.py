"""Two card games. The names exported here are the whole public Python interface."""

from kartentisch.core.refusal import Refusal
from kartentisch.evening import Evening
from kartentisch.strategy import strategy_value

__all__ = ["Evening", "Refusal", "__version__", "strategy_value"]
__version__ = "2.1.0"
