"""Fair dungeons for rival parties, with a print-and-fold kit to play them."""
