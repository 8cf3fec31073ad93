from engine.tools.analyse import results
from engine.tools.analyse.run import AnalysisRun
from engine.tools.analyse.settings import Analysis
from engine.tools.analyse.stored import from_format_1
from engine.tools.tool import Export, KnownAnswers, Tool

TOOL = Tool(
    name="analyse",
    settings=Analysis,
    start=AnalysisRun,
    summary=results.summary,
    exports={
        "studies": Export(
            "each study, with its expected bias and shrunk estimate", results.studies
        ),
        "methods": Export("each method's estimate and interval", results.methods),
    },
    counts="results",
    from_format_1=from_format_1,
    known=KnownAnswers({"methods.selection.estimate": (0.038, 1e-3)}, {"table": "magnesium"}),
)
