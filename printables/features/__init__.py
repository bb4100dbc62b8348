"""Dungeon Features on paper. `document` puts features.pdf together."""
