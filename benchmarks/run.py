"""Print shatter's speed as ratios to its peers, measured in this run.

The output is the tables of docs/performance.md. The arguments name the groups to run; by default
all.
"""

import os
import platform
import sys
from importlib import import_module

from measures import cvxpy_labeling

GROUPS = (
    "core",
    "counting",
    "measuring",
    "searching",
    "proving",
    "graphs",
    "grading",
    "learning",
    "scale",
    "exploring",
)


def main(groups):
    if not {*groups} <= {*GROUPS}:
        raise SystemExit(f"the groups are {', '.join(GROUPS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for group in groups:
        labeling = cvxpy_labeling()
        print(f"\n{group}: one cvxpy labeling takes {labeling * 1000:.2f} ms")
        import_module(group).main(labeling)


if __name__ == "__main__":
    main(sys.argv[1:] or GROUPS)
