"""Points and labelings, as people type and save them. docs/input.md has the rules."""
