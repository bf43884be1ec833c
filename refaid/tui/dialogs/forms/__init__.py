"""The parts of a form: its fields, what each offers, the line that they make, and how they are drawn."""
