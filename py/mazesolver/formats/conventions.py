"""What symbols and words usually mean. This is all data: the other modules weigh it against structure."""

from typing import NamedTuple

from .legend import Legend, Role

WALLS = {*"#█▓■◼⬛🧱"}
FLOORS = {*" .·░□◻⬜"}

# How much a symbol looks like a wall. Of two symbols, the one with the higher look is the likelier wall.
BLANK, FLOOR, OFTEN_FLOOR, UNKNOWN, EITHER, OFTEN_WALL, WALL = range(-3, 4)
LOOKS = {
    **dict.fromkeys(WALLS, WALL),
    **dict.fromkeys([*"%XxW", "-1"], OFTEN_WALL),
    **dict.fromkeys("1*@", EITHER),
    **dict.fromkeys("-0Oo_", OFTEN_FLOOR),
    **dict.fromkeys(FLOORS, FLOOR),
    " ": BLANK,
}

# The marks of the ends, likeliest first.
STARTS = [*"SsAaPpMm2"]
PLAIN_GOALS = [*"EeGgFfBb3🏁"]
"""These may be many. Any other goal must occur just once."""
GOALS = [*PLAIN_GOALS, *"DdTtXx$9"]
MARKS = "".join(STARTS + PLAIN_GOALS).encode("ascii", "ignore")

WORDS: dict[Role, str] = {
    "wall": "wall block blocked obstacle barrier",
    "floor": "floor path pathway open free empty space passage road corridor walkable",
    "start": "start starting source src entrance entry enter begin origin init initial player in",
    "goal": "goal end ending finish exit target dest destination dst objective",
}
"""For cells that are words, for labels beside a drawing, and for the names of positions."""
ROLE_OF_WORD = {word: role for role, words in WORDS.items() for word in words.split()}


def look(symbol: str) -> int:
    is_box_drawing = "\u2500" <= symbol <= "\u257f"
    return WALL if is_box_drawing else LOOKS.get(symbol, UNKNOWN)


class Convention(NamedTuple):
    """The symbols of a course or a game. It holds for a table with all of `needs` and no rival symbols."""

    needs: str
    wall: str
    floor: str
    start: str = ""
    goal: str = ""
    ends_at_corners: bool = False

    @property
    def legend(self) -> Legend:
        roles: dict[Role, str] = {
            "wall": self.wall,
            "floor": self.floor,
            "start": self.start,
            "goal": self.goal,
        }
        return {symbol: role for role, symbols in roles.items() for symbol in symbols}


COURSE = Convention("", wall="*", floor=" .", start="S", goal="E")
MOVING_AI = Convention("", wall="@OTW", floor=".GS")

CONVENTIONS = {
    "the course's printout": Convention("*SE", wall="*", floor=" @?", start="S", goal="E"),
    "Pac-Man": Convention("%P.", wall="%", floor=" -Go1234", start="P", goal="."),
    "Stanford's CS106B": Convention("@-", wall="@", floor="-", ends_at_corners=True),
    "42's so_long": Convention("1PEC", wall="1", floor="0C", start="P", goal="E"),
    "Frozen Lake": Convention("SFG", wall="H", floor="F", start="S", goal="G"),
}
