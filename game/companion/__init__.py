"""A game that people play on paper. The engine's rules run here, and the players answer for where the figures stand."""
