"""A simulation's results as plain data."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from engine.files.spreadsheet import Columns
from engine.learners import naive
from engine.tools.simulate.run import published_blocks
from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot
from engine.world.studies import Source


def summary(settings: Simulation, now: Snapshot) -> dict[str, Any]:
    series = []
    for (level, rho), learner in product(enumerate(settings.rho), settings.learner):
        opinion, last = now.opinions[learner], (-1, level)
        belief = opinion.of(last)
        low, high = belief.interval(settings.level)
        published = int(now.published[last])
        series.append(
            {
                "rho": rho,
                "learner": learner,
                "mean": belief.mean,
                "sd": belief.sd,
                "low": low,
                "high": high,
                "error": belief.mean - now.truth,
                "published": published,
                "published_nulls": int(now.published_nulls[last]),
                "in_drawer": now.done - published,
                "limit": now.limits[learner][level],
                "believed_rho": opinion.rho[last],
                "believed_tau": opinion.tau[last],
            }
        )
    return {
        "n": settings.typical.n.item(),
        "sizes": settings.sample_sizes.tolist(),
        "studies": now.done,
        "truth": now.truth,
        "level": settings.level,
        "share_significant": now.significant / now.done if now.done else None,
        "share_hacked": now.hacked / now.done if now.done else None,
        "series": series,
    }


def studies(settings: Simulation, now: Snapshot) -> Iterator[Columns]:
    """Drawn again from the seed, since a run does not keep its studies."""
    source = Source(settings)
    carried = np.zeros((2, len(settings.rho), 1))
    for start, block, published in published_blocks(source, source.block):
        terms = np.stack([block.precision, block.precision * block.error])[:, None]
        sums = carried + (terms * published).cumsum(axis=-1)
        carried, belief = sums[..., -1:], naive.pool(*sums)
        columns = {
            "study": np.arange(start + 1, start + len(block) + 1),
            "n": source.design.size_at(block.df).astype(np.int64),
            "estimate": source.estimates(block.error),
            "se": settings.sigma * block.precision**-0.5,
            "t": block.t,
            "p": block.p_value(),
            "significant": ~block.insignificant,
            "u": block.luck,
        }
        for level, rho in enumerate(settings.rho):
            columns[f"published_rho_{rho}"] = published[level]
            columns[f"naive_mean_rho_{rho}"] = source.estimates(belief.mean[level])
            columns[f"naive_sd_rho_{rho}"] = settings.sigma * belief.sd[level]
        if settings.hacks or settings.registered:
            columns |= {
                "df": block.df.astype(np.int64),
                "hacked": block.hacked,
                "registered": block.registered,
                "honest_estimate": source.estimates(block.honest_error),
            }
        yield {name: column[: now.done - start] for name, column in columns.items()}
        if start + len(block) >= now.done:
            return


def paths(settings: Simulation, now: Snapshot) -> Iterator[Columns]:
    for (level, rho), learner in product(enumerate(settings.rho), settings.learner):
        opinion = now.opinions[learner]
        q25, q75 = opinion.interval(0.5)
        low, high = opinion.interval(settings.level)
        by_level = {
            "published": now.published.astype(np.int64),
            "published_nulls": now.published_nulls.astype(np.int64),
            "mean": opinion.mean,
            "sd": opinion.sd,
            "q25": q25,
            "q75": q75,
            "low": low,
            "high": high,
            "believed_rho": opinion.rho,
            "believed_tau": opinion.tau,
        }
        yield {
            "rho": [rho] * now.numbers[1:].size,
            "learner": [learner] * now.numbers[1:].size,
            "study": now.numbers[1:],
            **{name: values[1:, level] for name, values in by_level.items()},
        }
