"""A third game and a third language that exist only here, to prove that the lists are open."""
