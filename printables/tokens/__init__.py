"""The loose pieces: tokens, templates and standees."""
