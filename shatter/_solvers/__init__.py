"""Floats and machine integers. What they find is checked exactly, or against a proved bound."""
