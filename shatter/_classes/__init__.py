"""The concept classes: one module per family, each with its exact oracle."""
