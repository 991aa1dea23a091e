"""Runs in Pyodide, for ours.js, which takes the value of the last line."""

from mazesolver import read, solve


def moves_in(data):
    return solve(read(data.to_bytes())).moves


moves_in  # noqa: B018
