"""Each rule set's `prints(job) -> Prints`: the documents of its kit.

One whose floor is not built from `floor_prints` also has `assembly(dungeon, level, options) -> Picture`: the map to lay
out a level from, counting levels from 0.
"""
