"""The statistics of File Drawer: numpy and scipy, and nothing that draws."""

from pathlib import Path

__version__ = "2.0.0"

ROOT = Path(__file__).parent.parent  # holds assets/ and docs/ in a checkout, a wheel or a bundle
