"""Plots and typeset steps, as PNG images."""
