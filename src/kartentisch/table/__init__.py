"""The one way to make a move, for every game and interface: check, apply, store, show."""
