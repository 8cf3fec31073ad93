from engine.tools.decline import results
from engine.tools.decline.run import DeclineRun
from engine.tools.decline.settings import Decline
from engine.tools.tool import Export, KnownAnswers, Tool

TOOL = Tool(
    name="decline",
    settings=Decline,
    start=DeclineRun,
    summary=results.summary,
    exports={"studies": Export("every regression, with its replication", results.studies)},
    counts="studies",
    known=KnownAnswers({"mean_significant": (0.987465231676458, 1e-9)}),
    shareable=True,
)
