from engine.tools.simulate import results
from engine.tools.simulate.run import SimulationRun
from engine.tools.simulate.settings import Simulation
from engine.tools.tool import Export, KnownAnswers, Tool

TOOL = Tool(
    name="simulate",
    settings=Simulation,
    start=SimulationRun,
    summary=results.summary,
    exports={
        "studies": Export("every study, with the naive belief after it", results.studies),
        "paths": Export("every reader's path, at the plotted points", results.paths),
    },
    counts="studies",
    known=KnownAnswers(
        {
            "n": (34, 0),
            "series[rho=0.5].limit": (0.523582086, 1e-6),
            "series[rho=0.5].mean": (0.525562348000608, 1e-9),
        }
    ),
    shareable=True,
)
