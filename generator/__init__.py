"""Settings in, dungeon out, as a series of named passes."""
