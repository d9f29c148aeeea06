"""Differential testing of C modules and C++ classes, which keep state."""
