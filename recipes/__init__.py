"""How `base` and `large` are made. Run `python -m recipes --help` in the repository."""
