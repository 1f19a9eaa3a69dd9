"""Distant supervision: from news with titles to trusted pairs, and on to a labelled corpus."""
