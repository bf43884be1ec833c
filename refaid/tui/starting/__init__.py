"""What the start screen, set-up and the force builder are made of."""
