"""Bots: prove that one never loses, or play two against each other."""

from .auditing import audit
from .matches import match

__all__ = ["audit", "match"]
