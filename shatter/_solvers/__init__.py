"""Floats and machine integers at work. Whatever they find is checked, or is within a proved bound."""
