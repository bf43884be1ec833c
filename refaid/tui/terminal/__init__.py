"""Taking keys and clicks from the terminal in their order, and leaving it as it was found."""
