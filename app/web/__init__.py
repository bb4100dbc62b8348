"""The page in the browser, and the routes behind it. docs/web.md describes both."""
