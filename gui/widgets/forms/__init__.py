"""Widgets built from the parameter declarations."""
