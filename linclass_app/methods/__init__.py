"""The catalogue of methods, and their options."""
