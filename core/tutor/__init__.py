"""Marking answers, setting problems and explaining ideas."""
