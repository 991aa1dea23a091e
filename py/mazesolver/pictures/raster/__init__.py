"""Whole-picture arithmetic at C speed. Nothing here knows what a maze is."""
