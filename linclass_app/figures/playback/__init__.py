"""Histories for the player: each takes a Context and returns its frames."""
