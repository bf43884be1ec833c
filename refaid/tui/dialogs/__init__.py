"""Small screens over another: pages to read, a list to pick from, values to type, forms and help."""
