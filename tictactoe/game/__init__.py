"""The layer that console, web and arena share: seats, history, undo and records."""
