"""17 & 4. `game.py` gathers its parts."""
