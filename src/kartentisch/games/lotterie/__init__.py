"""Lotterie. `game.py` gathers its parts."""
