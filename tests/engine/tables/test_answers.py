"""Whole tables through the command, against metafor's REML fit (three-level where clustered).

The samples named after a paper, and bcg.csv, come from the R package metadat. The rest are made up.
"""

import csv
import json
import shlex
from pathlib import Path

import pytest

from main import main

SAMPLES = Path(__file__).parent / "samples"
ANSWERS = list(csv.DictReader((SAMPLES / "answers.csv").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["file"])
def test_the_answer_is_metafors_at_once_or_by_the_first_advice(answer, capsys):
    command = ["analyse", str(SAMPLES / answer["file"]), "--json"]
    if main([*command, *answer["flags"].split()]):
        assert answer["may_ask"] == "yes"
        advice = next(line for line in capsys.readouterr().err.splitlines()[1:] if "--" in line)
        assert not main([*command, *shlex.split(advice[advice.index("--") :])])
    result = json.loads(capsys.readouterr().out)
    assert (result["k"], result["clusters"]) == (int(answer["k"]), int(answer["clusters"]))
    pooled = result["methods"]["random"]
    assert pooled["estimate"] == pytest.approx(float(answer["estimate"]), abs=1e-4)
    assert pooled["se"] == pytest.approx(float(answer["se"]), abs=1e-4)
