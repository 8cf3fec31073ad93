from engine.tools.bias import results
from engine.tools.bias.run import Calculation
from engine.tools.bias.settings import Calculator, from_format_1
from engine.tools.tool import Export, KnownAnswers, Tool

TOOL = Tool(
    name="bias",
    settings=Calculator,
    start=Calculation,
    summary=results.summary,
    exports={
        "result": Export("this result and every opinion of it", results.result),
        "curve": Export("the bias at each true value, and its posterior density", results.curve),
    },
    known=KnownAnswers(
        {"expected_bias": (0.3011, 1e-4)}, {"estimate": 0.895377, "se": 0.439396, "tails": 1}
    ),
    shareable=True,
    from_format_1=from_format_1,
)
