"""What a host may ask of a playtest."""

USUAL_GAMES = 1000
KIT_GAMES = 400
MOST_GAMES = 100_000
USUAL_SEED = 1
EXIT_OPTIONS = ("A", "B", "C", "D", "E")
