"""The colours of every drawing."""

INK, PAPER, EDGE = "#111111", "#ffffff", "#d9d9d9"
START, GOAL, SOLUTION, MARK = "#16a34a", "#dc2626", "#3b82f6", "#d946ef"
TINT = "#f5d0fe"

_LIGHTEST_GROUND, _DARKEST_GROUND = (246, 234, 204), (184, 140, 76)


def shade(cost: int, highest: int) -> tuple[int, ...]:
    """Red, green and blue for ground that costs more than 1. The highest cost in the maze is the darkest."""
    share = (cost - 1) / (highest - 1)
    return tuple(
        round(light + (dark - light) * share**0.5)
        for light, dark in zip(_LIGHTEST_GROUND, _DARKEST_GROUND, strict=True)
    )
