"""Scores the reading of synthetic photographs. From tests/: python -m bench.photos FIRST_SEED COUNT"""

import sys
from collections import Counter

from mazesolver.api.pictures import scan
from picturekit import synthetic_photo


def outcome(seed):
    photo, maze, _ = synthetic_photo(seed)
    reply = scan(photo.width, photo.height, photo.convert("RGBA").tobytes())
    asks = reply["question"] or reply["status"] not in ("solved", "no solution")
    if reply["maze"] == maze:
        return "exact, but asks" if asks else "exact"
    if asks:
        return "not exact, and asks"
    return "solved on its pixels" if reply["terrain"] else "wrong without asking"


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    outcomes = {seed: outcome(seed) for seed in range(first, first + count)}
    for name, times in Counter(outcomes.values()).most_common():
        print(times, name, *(seed for seed in outcomes if outcomes[seed] == name != "exact"))
