"""Sheets that a game can do without."""
