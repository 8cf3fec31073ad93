"""Draws a chart description on screen, with pyqtgraph."""
