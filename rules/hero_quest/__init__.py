"""The Hero rules: heroes, their files, and what a quest is stocked from."""
