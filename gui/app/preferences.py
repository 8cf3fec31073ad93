"""What the window remembers between launches. None of it is the user's own data."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from engine.errors import InputError
from engine.parameters import Settings
from engine.tools.registry import TOOLS
from engine.tools.scenarios import Scenario, parse_scenario, shareable_text
from engine.tools.tool import AnyTool, N, S, Tool

MOST_RECENT = 8


class Preferences:
    """QSettings never raises, but a damaged file can give a value of any type."""

    def __init__(self, path: Path) -> None:
        self._path, self.folder = path, path.parent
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
        scenario = self._remembered(tool.name)
        return scenario.settings if scenario and _is_public(scenario) else tool.settings.of()

    def keep_settings(self, tool: AnyTool, settings: Settings) -> None:
        self.set_text(f"last/{tool.name}", shareable_text(tool, settings) or "")

    def private_scenarios(self) -> list[Scenario]:
        """The first release remembered tables too."""
        scenarios = filter(None, map(self._remembered, self._from_first_release()))
        return [scenario for scenario in scenarios if not _is_public(scenario)]

    def forget_private(self) -> None:
        for name in self._from_first_release():
            if scenario := self._remembered(name):
                self.keep_settings(scenario.tool, scenario.settings)
            else:
                self._store.remove(f"last/{name}")
        self.save()

    def _from_first_release(self) -> list[str]:
        return [name for name in TOOLS if self.text(f"last/{name}").startswith("format = 1\n")]

    def _remembered(self, name: str) -> Scenario | None:
        with suppress(InputError):
            if (scenario := parse_scenario(self.text(f"last/{name}"))).tool.name == name:
                return scenario
        return None

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in self.text("recent").splitlines()]

    def add_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:MOST_RECENT]
        self.set_text("recent", "\n".join(map(str, paths)))

    def clear_recent(self) -> None:
        self._store.remove("recent")
        self.save()

    def save(self) -> None:
        self._store.sync()
        with suppress(OSError):  # the names of recent files are nobody else's business
            if self._path.is_file():
                self._path.chmod(0o600)


def _is_public(scenario: Scenario) -> bool:
    return shareable_text(scenario.tool, scenario.settings) is not None
