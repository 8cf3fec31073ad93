"""Figures and reports as files. No Qt."""
