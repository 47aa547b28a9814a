"""Generators and bundled data."""
