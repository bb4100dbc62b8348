"""Dungeon to pieces to pages."""
