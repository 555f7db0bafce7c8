"""Settles questions about any class through its oracle, and has the proofs verified."""
