"""Layers of the board: each takes a Context and returns traces."""
