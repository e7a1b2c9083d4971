"""What all games' rules share. No I/O, no clock, no text."""
