"""One folder for each game. Only the catalogue and the public `Evening` look inside."""
