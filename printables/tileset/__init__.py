"""A reusable tile set in print: its pieces, its contents page and its handbook."""
