"""Tables 16.2 to 16.7 of the paper, for any training and test problems."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean

from refold.analysis.finding import Block, Table, Text
from refold.chunking.experiment import Mode, share_of_proof, successes
from refold.proving.prove import Attempt

_MOST_FREQUENT = 5

Measures = dict[str, Callable[[Attempt], int]]
_NODES: Measures = {
    "expl.": lambda attempt: attempt.effort.explored,
    "suc.": successes,
    "tot.": lambda attempt: len(attempt.effort.applications),
}
_COSTS: Measures = {
    "tot.": lambda attempt: attempt.effort.matching,
    "rule": lambda attempt: attempt.effort.on_rules,
    "macro": lambda attempt: attempt.effort.on_chunks.total(),
}


def paper_tables(modes: Sequence[Mode], names: Sequence[str]) -> Iterator[Block]:
    """The six tables. The first mode has no macros, and `names` are the test problems."""
    for title, column in (
        ("16.2. Macros, by the number of problems that each was learned from", _frequencies),
        ("16.3. Applications of macros to the test problems", _applications),
        ("16.4. The nodes of a proof tree that are related to macros", _shares),
        ("16.5. The average size of macros", _sizes),
    ):
        columns = list(map(column, modes[1:]))
        rows = ((label, *(each[label] for each in columns)) for label in columns[0])
        yield Text(f"Table {title}", strong=True)
        yield Table(("", *(mode.name for mode in modes[1:])), tuple(rows))
    yield Text("Table 16.6. Explored nodes, with successful and all applications", strong=True)
    yield _by_problem(modes, names, _NODES)
    yield Text("Table 16.7. Matching costs, in steps", strong=True)
    yield _by_problem(modes, names, _COSTS)


def _frequencies(mode: Mode) -> dict[str, str]:
    counts = Counter(min(chunk.frequency, _MOST_FREQUENT) for chunk in mode.chunks)
    rows = {str(frequency): counts[frequency] for frequency in range(1, _MOST_FREQUENT)}
    rows |= {"more": counts[_MOST_FREQUENT], "total": counts.total()}
    return {label: str(count) for label, count in rows.items()}


def _applications(mode: Mode) -> dict[str, str]:
    total, good = (sum(map(_NODES[name], mode.attempts)) for name in ("tot.", "suc."))
    return {"total": str(total), "successful": f"{good} ({good / max(1, total):.0%})"}


def _shares(mode: Mode) -> dict[str, str]:
    shares = [share_of_proof(attempt) for attempt in mode.attempts if attempt.proof] or [0]
    rows = {"mean": fmean(shares), "max.": max(shares), "min.": min(shares)}
    return {label: f"{share:.0%}" for label, share in rows.items()}


def _sizes(mode: Mode) -> dict[str, str]:
    applied = (rule for attempt in mode.attempts for rule, _ in attempt.effort.applications)
    return {
        "learned": _mean(chunk.size for chunk in mode.chunks),
        "applied": _mean(len(rule.premises) for rule in applied),
    }


def _mean(sizes: Iterable[int]) -> str:
    found = list(sizes)
    return f"{fmean(found):.1f}" if found else "-"


def _by_problem(modes: Sequence[Mode], names: Sequence[str], measures: Measures) -> Table:
    """A row for each problem, and a column for each measure of each mode."""
    header, columns = ["problem"], []
    (first_label, first_measure), *further = measures.items()
    for mode in modes:
        header.append(f"{mode.name} {first_label}")
        column = _column(mode, first_measure)
        for row, attempt in enumerate(mode.attempts):
            if not attempt.proof:
                column[row] += " (unproved)"
        columns.append(column)
        if mode is not modes[0]:  # with no macros, only the first measure says anything
            for label, measure in further:
                header.append(label)
                columns.append(_column(mode, measure))
    return Table(tuple(header), tuple(zip([*names, "all"], *columns, strict=True)))


def _column(mode: Mode, measure: Callable[[Attempt], int]) -> list[str]:
    """A measure for each problem, and then its sum."""
    values = list(map(measure, mode.attempts))
    return [*map(str, values), str(sum(values))]
