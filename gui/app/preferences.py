"""What the window remembers between launches. Losing any of it is harmless."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from engine.errors import InputError
from engine.parameters import Settings
from engine.tools.scenarios import parse_scenario, scenario_text
from engine.tools.tool import AnyTool, N, S, Tool

MOST_RECENT = 8
MOST_ROWS = 2000  # of a table: a longer one would slow every launch


class Preferences:
    """QSettings never raises, but a damaged file can give a value of any type."""

    def __init__(self, path: Path) -> None:
        self._store = QSettings(str(path), QSettings.Format.IniFormat)

    def text(self, key: str) -> str:
        value = self._store.value(key)
        return value if isinstance(value, str) else ""

    def set_text(self, key: str, text: str) -> None:
        self._store.setValue(key, text)

    @property
    def geometry(self) -> QByteArray:
        return QByteArray.fromHex(self.text("geometry").encode())

    @geometry.setter
    def geometry(self, value: QByteArray) -> None:
        self.set_text("geometry", bytes(value.data()).hex())

    def settings_for(self, tool: Tool[S, N]) -> Settings:
        with suppress(InputError):
            if (scenario := parse_scenario(self.text(f"last/{tool.name}"))).tool is tool:
                return scenario.settings
        return tool.settings.of()

    def keep_settings(self, tool: AnyTool, settings: Settings) -> None:
        table = getattr(settings, "table", None)
        keep = table is None or len(table.se) + len(table.skipped) <= MOST_ROWS
        self.set_text(f"last/{tool.name}", scenario_text(tool, settings) if keep else "")

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in self.text("recent").splitlines()]

    def add_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:MOST_RECENT]
        self.set_text("recent", "\n".join(map(str, paths)))

    def save(self) -> None:
        self._store.sync()
