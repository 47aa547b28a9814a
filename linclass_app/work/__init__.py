"""A user's work: its edits, its history, and the session through which a browser reaches it."""
