"""A game of DungeonCrawl in progress: state, choices, events, bots and statistics. No drawing, and no files."""
