"""The companion for the table: its saved games, its routes, and what a phone is shown."""
