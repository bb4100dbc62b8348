"""Each rule set's `check(dungeon) -> Report`. It is given a dungeon whose spaces are in order and on the table."""
