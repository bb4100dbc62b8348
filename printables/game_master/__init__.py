"""What the kits share in which a game master reveals the dungeon: a keyed map, and the pieces to set out."""
