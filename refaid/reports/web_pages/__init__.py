"""A view as HTML, for phones, the projector and the report."""
