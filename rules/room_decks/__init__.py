"""Room Decks: its cards, and how a deck is composed and drawn from."""
