"""The layout that scenarios and the benchmark's cliffs share: a description, then files, each under `==> NAME <==`."""

import re
from pathlib import Path


def files_in(case: Path) -> dict[str, str]:
    parts = re.split(r"^==> (\S+) <==\n", case.read_text(), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2]))
