"""State, rules and history. Nothing here touches a file, a terminal or global randomness."""
