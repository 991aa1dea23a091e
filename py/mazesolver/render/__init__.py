"""Mazes as text and as pictures."""
