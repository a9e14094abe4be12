"""The game at a keyboard."""
