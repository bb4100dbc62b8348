"""The Hero rules: one party, a game master and a quest. docs/hero-quest.md describes them."""
