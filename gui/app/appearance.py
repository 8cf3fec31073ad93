"""The window's look: light or dark, whatever the system has, unless the user chooses."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from engine import ROOT
from gui.presentation.theme import DARK, LIGHT, Theme

APPEARANCES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
Role = QPalette.ColorRole


def set_appearance(name: str) -> None:
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = {"light": LIGHT, "dark": DARK}.get(name, DARK if system_is_dark else LIGHT)
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    # Without this, a style sheet would freeze the font that projector mode enlarges.
    app.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    app.setPalette(_palette(theme))
    sheet = Template((ROOT / "assets" / "window.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(
        sheet.substitute(asdict(theme), tick=(ROOT / "assets" / "tick.png").as_posix())
    )


def enlarged_boxes(text_size: int) -> str:
    """A style sheet for tick boxes and radio buttons, which do not grow with their text."""
    size = f"width: {text_size}px; height: {text_size}px"
    return (
        f"QCheckBox::indicator {{ {size} }}"
        f"QRadioButton::indicator {{ {size}; border-radius: {text_size // 2}px }}"
    )


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(QColor(theme.window), QColor(theme.window))
    colours = {
        Role.Base: theme.background,
        Role.AlternateBase: theme.stripe,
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
