"""Parts of results, in words."""

from shatter._engine.results import ShownPoints, VCResult


def point_in_words(point: list[str]) -> str:
    return point[0] if len(point) == 1 else f"({', '.join(point)})"


def points_in_words(points: ShownPoints, room: int = 200) -> str:
    """As they could be typed again, if that fits; otherwise how many they are."""
    text = (", " if points and len(points[0]) == 1 else " ").join(
        map(point_in_words, points[:room])
    )
    return text if len(text) <= room else f"{len(points):,} points in dimension {len(points[0])}"


def bounds_in_words(result: VCResult) -> str:
    if result.lower == result.upper:
        return "infinite" if result.lower == "inf" else str(result.lower)
    if result.upper is None:
        return f"at least {result.lower}"
    return f"at least {result.lower} and at most {result.upper}"
