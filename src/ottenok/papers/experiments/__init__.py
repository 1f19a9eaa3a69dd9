"""The papers' tables, computed cell by cell."""
