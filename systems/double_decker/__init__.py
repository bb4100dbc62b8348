"""Double-decker DungeonQuest, on two boards. docs/double-decker.md describes it."""
