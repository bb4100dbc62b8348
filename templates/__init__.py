"""Data only: charts, card texts and themes, as TOML."""
