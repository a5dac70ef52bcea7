"""Counts operations, constants and their links with words in real code. See docs/words.md.

python scripts/count_code.py [--cache FOLDER]
"""

import argparse
import gc
from pathlib import Path

from counting.corpus import functions_of
from counting.pairs import count_pairs
from counting.samples import samples_of
from counting.sources import sources
from counting.spellings import Spellings
from counting.tallies import Table, count_links, count_uses, count_words
from refold.synthesis.words import counts

_DATA = Path(counts.__file__).with_name("data")
_HEADING = "# Written by `make counts`. The format is described in counts.py."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "refold-counts")
    cache = parser.parse_args().cache
    gc.disable()  # millions of objects stay alive, and none is in a cycle

    spellings, seen = Spellings(), set[str]()
    packages = [samples_of(functions_of(source, cache), spellings, seen) for source in sources()]
    uses = count_uses(packages)
    links = count_links(packages, uses)
    _write(counts.USES, _figures(uses))
    _write(counts.WORDS, _figures(count_words(packages)))
    _write(counts.LINKS, _lines(links))
    _write(counts.PAIRS, _lines(count_pairs(packages, uses)))
    functions = sum(map(len, packages))
    print(f"{functions:,} functions of {len(packages)} sources, links for {len(links):,} words")


def _figures(counted: dict[str, float]) -> dict[str, str]:
    return {name: f"{count:.1f}" for name, count in counted.items()}


def _lines(table: Table) -> dict[str, str]:
    return {
        name: "\t".join(f"{label} {bits:.1f}" for label, bits in row.items())
        for name, row in table.items()
    }


def _write(file: str, lines: dict[str, str]) -> None:
    text = "".join(f"{name}\t{lines[name]}\n" for name in sorted(lines))
    (_DATA / file).write_text(f"{_HEADING}\n{text}", "ascii", newline="\n")


if __name__ == "__main__":
    main()
