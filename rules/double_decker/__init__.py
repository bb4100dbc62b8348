"""David Damerell's Double-decker variant of DungeonQuest: its boards, tiles and cards."""
