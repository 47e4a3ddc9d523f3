"""Times, counts and other people's text, as players read them."""

import regex

_CONTROLS = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def printable(text: str) -> str:
    """One line that cannot steer a terminal. A link can lead to anyone's server."""
    return _CONTROLS.sub("", " ".join(text.split()))


def clock_time(ms: int) -> str:
    """A running clock: 2:31, 1:02:31."""
    minutes, seconds = divmod(max(0, ms) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def race_time(ms: int) -> str:
    """A finishing time: 2:31.4."""
    return f"{clock_time(ms)}.{ms // 100 % 10}"


def ordinal(place: int) -> str:
    return f"{place}{'th' if place % 100 in (11, 12, 13) else _SUFFIXES.get(place % 10, 'th')}"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
