"""Each variable has a stream of its own, so the size of a batch never changes what is drawn."""

from enum import IntEnum

import numpy as np


class Variable(IntEnum):
    """These numbers are part of what a seed means: add to them, and never change them."""

    ERROR = 0
    VARIANCE = 1
    LUCK = 2
    GROUP = 3
    EFFECT = 4
    MEMBERS = 5
    POPULATION = 6
    HIDDEN = 7
    RAW = 8
    HACKER = 9
    REGISTERED = 10


def stream_of(seed: int, variable: Variable, part: int = 0) -> np.random.Generator:
    sequence = np.random.SeedSequence(seed, spawn_key=(variable, part))
    return np.random.Generator(np.random.PCG64(sequence))
