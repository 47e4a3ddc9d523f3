"""Hints and reviews: where along a line of moves the game could last be won."""

from collections.abc import Callable

from yukon_shared.cards import Move
from yukon_shared.game import Board, Game
from yukon_shared.protocol.api import Advice
from yukon_shared.solver import Budget, solve

_FIRST_EFFORT = 2_000
_GROWTH = 3


def advise(game: Game, expired: Callable[[], bool]) -> Advice:
    """Bisect the game's line: every position before a winnable one is winnable too.

    A probe that stays undecided is passed over as if it were lost, and the bisection is repeated
    with more effort, so that one hard position cannot use up the time of the easy ones.
    """
    moves, views = game.moves, [game.view()]
    for step in reversed(game.board.line):
        views.append(views[-1].before(step))
    views.reverse()

    # Winnable after `kept` moves and lost after `lost`. Both begin just outside the line.
    kept, lost = -1, len(views)
    line: tuple[Move, ...] = ()
    effort = _FIRST_EFFORT
    while True:
        doubted, probe = lost, lost - 1
        while kept < probe:
            position = game.but(board=Board(view=views[probe])).position()
            solution = solve(position, Budget(effort, expired))
            if solution.verdict == "won":
                kept, line = probe, solution.line
            else:
                doubted = probe
                lost = probe if solution.verdict == "lost" else lost
            probe = (kept + doubted) // 2
        if kept + 1 == lost or expired():
            return _advice(moves, kept, lost, line)
        effort *= _GROWTH


def _advice(moves: list[Move], kept: int, lost: int, line: tuple[Move, ...]) -> Advice:
    if kept < 0:
        return Advice(outcome="unwinnable" if lost == 0 else "undecided")
    advice = Advice(outcome="undecided", kept=kept, undos=len(moves) - kept, line=line)
    if kept == len(moves):
        return advice.but(outcome="winnable")
    if kept + 1 == lost:
        return advice.but(outcome="turned", losing_move=moves[kept])
    return advice
