"""One table for every game and interface: lobby, play, pacing and who may do what."""
