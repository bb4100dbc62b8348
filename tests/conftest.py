import gc

# As the commands do: drawing makes many objects and few cycles, and looking for them slows the tests by a fifth.
gc.set_threshold(500_000)
