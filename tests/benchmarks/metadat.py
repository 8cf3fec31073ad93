"""What becomes of each data set of the R package metadat, given no flags. To fill a folder:

for (name in data(package = "metadat")$results[, "Item"]) {
  d <- getExportedValue("metadat", name)
  write.csv(if (is.data.frame(d)) d else d[[1]], paste0(name, ".csv"))
}
"""

import sys
from collections import defaultdict
from pathlib import Path

from engine.errors import InputError
from engine.tables import UnclearTable, find_reading, read_sheets, read_studies


def outcome(path):
    try:
        (sheet,) = read_sheets(path)
        studies = read_studies(sheet, find_reading(sheet))
    except UnclearTable as error:
        if not error.candidates:
            return "No columns recognised"
        return "Asks which outcome" if error.candidates[0].wishes.only else "Asks which columns"
    except InputError:
        return "Refused with the reason"
    return "Read, with clusters" if studies.cluster_count < len(studies.se) else "Read"


if __name__ == "__main__":
    names = defaultdict(list)
    for path in sorted(Path(sys.argv[1]).glob("*.csv")):
        names[outcome(path)].append(path.stem.removeprefix("dat."))
    for what, sets in sorted(names.items()):
        print(f"{what}: {len(sets)}\n  {' '.join(sets)}")
