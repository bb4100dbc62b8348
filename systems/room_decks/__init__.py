"""Room Decks: a dungeon that is dealt from cards. docs/room-decks.md describes it."""
