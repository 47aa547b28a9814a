"""Scenes, tables and exports, in and out."""
