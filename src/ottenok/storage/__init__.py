"""Atomic writes, locks, journals and SQLite."""
