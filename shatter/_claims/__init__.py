"""Claims: reading them from TOML, and proving or refuting them."""
