"""What would work from source, and fail only in a bundle."""

import runpy
import tomllib

import pytest
from packaging.requirements import Requirement

from engine import ROOT

uses = runpy.run_path(str(ROOT / ".ci" / "bundle" / "left_out.py"))["uses"]


def test_the_source_needs_nothing_that_bundles_leave_out():
    assert uses([ROOT / "main.py", *ROOT.glob("engine/**/*.py"), *ROOT.glob("gui/**/*.py")]) == []


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("from scipy.stats import norm", ["scipy.stats"]),
        ("from scipy import optimize, special", ["scipy.optimize"]),
        ("def late():\n    import scipy.stats.qmc as qmc", ["scipy.stats"]),
        ("import scipy\nscipy.integrate.quad", ["scipy.integrate"]),
        ("from PySide6 import QtCore, QtNetwork", ["PySide6.QtNetwork"]),
        ("from scipy.special import ndtr\nimport sslkeylog", []),
    ],
)
def test_each_way_to_import_is_noticed(code, needed, tmp_path):
    (path := tmp_path / "new.py").write_text(code)
    assert [line.split()[-1] for line in uses([path])] == needed


def test_every_dependency_is_pinned_at_a_version_that_the_project_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / ".ci" / "constraints.txt").read_text("utf-8").splitlines()
    pins = dict(line.split("==") for line in lines if "==" in line)
    for wanted in map(Requirement, project["dependencies"]):
        assert pins[wanted.name] in wanted.specifier
