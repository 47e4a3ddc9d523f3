"""Takes the detours out of a line that a search has found."""

from itertools import accumulate

from yukon_shared.solver.state import Play, State, after, is_goal, plays
from yukon_shared.variants import Variant

# A detour rarely has more moves that depend on its first, and each one allowed costs time.
_MOST_DEPENDENTS = 3


def shorten(variant: Variant, start: State, line: list[Play]) -> list[Play]:
    """Leave out each move in turn, for as long as that still reaches a goal."""
    while True:
        length, states = len(line), list(accumulate(line, after, initial=start))
        for index in reversed(range(length)):
            if (rest := _replay(variant, states[index], line[index + 1 :])) is not None:
                line = line[:index] + rest
        if len(line) == length:
            return line


def _replay(variant: Variant, state: State, line: list[Play]) -> list[Play] | None:
    """The moves of a line that are still legal, if they reach a goal."""
    made: list[Play] = []
    for tried, play in enumerate(line):
        if play in plays(variant, state):
            state = after(state, play)
            made.append(play)
            if is_goal(state):
                return made
        elif tried - len(made) == _MOST_DEPENDENTS:
            break
    return None
