"""What a host may ask for, and the checks that need no dungeon. Nothing here is slow to import."""
