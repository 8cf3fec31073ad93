from engine.tools.tool import Export, KnownAnswers, Tool
from engine.tools.worlds import results
from engine.tools.worlds.run import WorldsRun
from engine.tools.worlds.settings import Worlds

TOOL = Tool(
    name="worlds",
    settings=Worlds,
    start=WorldsRun,
    summary=results.summary,
    exports={
        "scores": Export("each method's scores at each bias level", results.scores),
        "fits": Export("each method's estimate in every world", results.fits),
        "literatures": Export("the published studies of every world", results.literatures),
    },
    counts="worlds",
    known=KnownAnswers(
        {"results[rho=0.9, method=random].bias": (0.084492731, 1e-6)}, {"worlds": 100}
    ),
    shareable=True,
)
