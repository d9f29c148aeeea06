"""Comparison with exhaustive native runs of generated functions."""
