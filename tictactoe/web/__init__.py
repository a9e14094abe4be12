"""The game in a browser. docs/web.md describes the API."""
