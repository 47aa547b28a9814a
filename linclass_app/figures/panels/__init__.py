"""Panels beside the board: each takes a Context and returns blocks."""
