"""DungeonCrawl. It is the main game, so its code fills the top-level folders, and this one only points there."""
