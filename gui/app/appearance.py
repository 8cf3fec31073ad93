"""Light or dark, whatever the system has, unless the user chooses."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from gui.presentation.theme import DARK, LIGHT, Theme

APPEARANCES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
Role = QPalette.ColorRole


def set_appearance(name: str) -> None:
    palettes = {"light": (LIGHT, "#f1f2f4", "#f6f7f9"), "dark": (DARK, "#2a2e36", "#22262d")}
    if name in palettes:
        QApplication.setPalette(_palette(*palettes[name]))
    else:
        _follow_system()
    # Fusion outlines a box in a darker shade of the window, which a dark window swallows.
    boxes = QApplication.palette()
    if boxes.color(Role.Window).lightness() < 128:
        boxes.setColor(Role.Window, QColor(DARK.muted))
    for kind in ("QCheckBox", "QRadioButton"):
        QApplication.setPalette(boxes, kind)  # type: ignore[arg-type]


def _follow_system() -> None:
    """A colour that is not set follows the system. Its hints are too faint for a projector."""
    palette = QPalette()
    QApplication.setPalette(palette)
    hint = QApplication.palette().color(Role.Text)
    hint.setAlphaF(0.68)
    palette.setColor(Role.PlaceholderText, hint)
    QApplication.setPalette(palette)


def _palette(theme: Theme, window: str, stripe: str) -> QPalette:
    palette = QPalette(QColor(window), QColor(window))
    colours = {
        Role.Base: theme.background,
        Role.AlternateBase: stripe,
        Role.PlaceholderText: theme.muted,
        Role.Highlight: LIGHT.published,
        Role.HighlightedText: "white",
        Role.Link: theme.published,
    }
    for role, colour in colours.items():
        palette.setColor(role, QColor(colour))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(role, QColor(theme.ink))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(theme.muted))
    return palette
