"""Exact numbers, linear algebra, and the two convex alternatives that the oracles rest on."""
