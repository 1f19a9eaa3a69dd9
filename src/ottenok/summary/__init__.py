"""Counts, shares and quotations for each entity, topic or pair of many documents."""

from ottenok.summary.summary import Summary

__all__ = ["Summary"]
