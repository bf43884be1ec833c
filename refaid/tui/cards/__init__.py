"""Each kind of card, drawn as spans for a given width and height."""
