"""Each rule set's `generate(settings, table) -> Dungeon`.

The settings have a seed, and have passed the checks that all rule sets share. With no table the rule set picks one; the
table that it picked must give the same dungeon again.
"""
