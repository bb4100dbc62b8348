"""Settings in, dungeon out. `dungeoncrawl` is the way in, and `recipe` lists the passes."""
