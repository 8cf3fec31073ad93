from engine.tools.hack import results
from engine.tools.hack.labs import LabsRun
from engine.tools.hack.settings import Researcher
from engine.tools.tool import Export, KnownAnswers, Tool

TOOL = Tool(
    name="hack",
    settings=Researcher,
    start=LabsRun,
    summary=results.summary,
    exports={
        "labs": Export("every lab, with its replication", results.labs),
        "participants": Export("the hands-on study's raw data", results.participants),
    },
    counts="labs",
    known=KnownAnswers(
        {
            "mean_claimed_size": (0.7285872342249918, 1e-9),
            "study.planned_p": (0.24690851508192493, 1e-9),
        },
        {"outcomes": 3, "peeks": 2, "drop_outliers": True, "subgroups": True},
    ),
    shareable=True,
)
