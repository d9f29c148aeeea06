"""Tools that measure refute from outside, as its users run it."""
