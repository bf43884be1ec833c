"""What a player may ask for from his phone, and the requests that wait for the referee. Nothing here writes a game."""
