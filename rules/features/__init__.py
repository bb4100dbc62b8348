"""Dungeon Features: things in rooms that warriors can investigate. docs/dungeon-features.md has the rules."""
