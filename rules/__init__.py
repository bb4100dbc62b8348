"""The game: typed charts, dice and parties."""
