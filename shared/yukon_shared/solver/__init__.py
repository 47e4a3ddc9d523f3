"""Wins a position with all its cards known, or proves that it cannot be won."""

from yukon_shared.solver.verdict import Budget, Solution, solve

__all__ = ["Budget", "Solution", "solve"]
