import gc

# As the commands do: drawing makes many objects and few cycles, and looking for them slows the tests by a fifth.
gc.set_threshold(500_000)

# The slowest files start first, so that no core is left to finish one alone.
FIRST = ("test_web_browser.py", "test_commands.py", "test_generator.py", "test_web.py", "test_box_guide.py")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in FIRST)
