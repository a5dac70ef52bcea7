"""Gives the verdict on a ranking's best candidate: confident, tentative, or not worth offering.

`name[:-4]` may be the cheapest program for "report.pdf" -> "report" and "notes.txt" -> "notes". It
leans on a width, so it gives way to a cut at the dot that costs little more. That one is confident
if its odds suffice, given the rivals that differ from it on inputs like the examples. If not, an
input on which they differ is the question.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from refold.synthesis import questions
from refold.synthesis.folding.tables import Inputs
from refold.synthesis.leaning import leaning
from refold.synthesis.neighbours import neighbours
from refold.synthesis.odds import Fit, Odds
from refold.synthesis.preconditions import is_like
from refold.synthesis.priors import bodies_of
from refold.synthesis.ranking import CLOSE, Candidate, Ranking
from refold.synthesis.task import Choice, Method, Objection, Question, Scheme, Unvaried
from refold.terms.frozen import frozen

_FOR_A_DOUBT = 3
"""How much more a candidate may cost, and still be preferred to one that is in doubt."""

_OFFERED = 3
_PROBES, _USUAL_PROBES, _FEWEST_PROBES = 100, 40, 8


def choice(ranking: Ranking, probes: Callable[[int], Sequence[Inputs]]) -> Choice:
    """The best few candidates, with the verdict on the first. `probes` makes so many probes."""
    return _Judge(ranking, probes).choice()


@dataclass(frozen=True)
class _Examined:
    candidate: Candidate
    doubt: Question | None
    """About something that it leans on, and that the examples never vary."""
    neighbours: list[Scheme]
    """Those that fit the examples too."""


class _Judge:
    def __init__(self, ranking: Ranking, probes: Callable[[int], Sequence[Inputs]]) -> None:
        self._ranking, self._task, self._make_probes = ranking, ranking.task, probes
        self._given = [example.inputs for example in self._task.examples] or [*ranking.table.rows]

    def choice(self) -> Choice:
        examined = self._plainest()
        best, doubt, others = examined.candidate, examined.doubt, self._others(examined)
        odds = self._odds(best, self._rivals(best, others))
        objection = _objection(best, odds)
        is_sure = odds.suffice and not objection and not doubt
        schemes = [replace(best.scheme, confident=is_sure, objection=objection)]
        for other in others[: _OFFERED - 1]:
            own = _objection(other, self._odds(other, [])) or objection
            schemes.append(replace(other.scheme, confident=False, objection=own))
        if doubt and doubt.answers:
            return Choice(tuple(schemes), doubt)
        if is_sure or not others:
            return Choice(tuple(schemes))
        return Choice(tuple(schemes), self._between(schemes, self._probes))

    def _plainest(self) -> _Examined:
        """The best candidate, unless it is in doubt and one that costs little more is not."""
        best, *others = self._ranking.candidates
        first = self._examined(best)
        if first.doubt is None or best.is_derived:
            return first
        limit = best.net_cost + _FOR_A_DOUBT
        close = (self._examined(one) for one in others if one.net_cost <= limit)
        return next((one for one in close if one.doubt is None), first)

    def _examined(self, candidate: Candidate) -> _Examined:
        ranking, scheme = self._ranking, candidate.scheme
        rows, answer = ranking.table.rows, partial(ranking.answer, scheme)
        doubt = leaning(scheme.definitions, rows, ranking.probes, answer)
        if candidate.is_derived:
            return _Examined(candidate, doubt, [])
        fitting = []
        for neighbour in neighbours(scheme.definitions, ranking.prices.suggested):
            if not self._task.holds(neighbour.definitions, ranking.budget):
                continue
            fitting.append(Scheme(neighbour.definitions, Method.SEARCH, ignored=scheme.ignored))
            probes = [] if doubt else list(neighbour.probes(list(rows)))
            if question := self._between([scheme, fitting[-1]], probes):
                doubt = replace(question, unvaried=Unvaried.THRESHOLD)
        return _Examined(candidate, doubt, fitting)

    def _others(self, examined: _Examined) -> list[Candidate]:
        """The other candidates, after the neighbours that behave unlike any of them."""
        best, ranking = examined.candidate, self._ranking
        others = [one for one in ranking.candidates if one is not best]
        for scheme in examined.neighbours:
            near = replace(best, scheme=scheme, answers=ranking.answers(scheme, ranking.probes))
            if not any(map(near.is_like, [best, *others])):
                others.insert(0, near)
        return others

    def _rivals(self, best: Candidate, others: Sequence[Candidate]) -> list[Candidate]:
        """Those that cost little more, and differ from it on inputs like the examples."""
        ranking = self._ranking
        close = [other for other in others if other.net_cost < best.net_cost + 2 * CLOSE]
        if not close:
            return []
        is_usual = is_like([list(map(frozen, row)) for row in ranking.table.rows])
        usual = [row for row in self._probes if is_usual(list(map(frozen, row)))][:_USUAL_PROBES]
        if len(usual) < _FEWEST_PROBES:
            return close
        own = ranking.answers(best.scheme, usual)

        def differs(other: Candidate) -> bool:
            answers = (ranking.answers(other.scheme, [row])[0] for row in usual)
            return any(b not in (a, None) for a, b in zip(own, answers, strict=True))

        return list(filter(differs, close))

    def _odds(self, candidate: Candidate, rivals: Sequence[Candidate]) -> Odds:
        """A derived scheme spells out what the words name, so it lacks nothing by them."""
        task, scheme = self._task, candidate.scheme
        body = bodies_of(scheme.definitions)
        fit = Fit.of(body, task.name, task.description, self._ranking.prices)
        if candidate.is_derived:
            fit = replace(fit, missing=0)
        costs = tuple(rival.net_cost + candidate.credit for rival in rivals)
        return Odds(self._ranking.support, candidate.cost, fit, costs)

    def _between(self, schemes: Sequence[Scheme], probes: Sequence[Inputs]) -> Question | None:
        programs = [partial(self._ranking.answer, scheme) for scheme in schemes]
        return questions.between(programs, probes, self._given)

    @cached_property
    def _probes(self) -> Sequence[Inputs]:
        return self._make_probes(_PROBES)


def _objection(candidate: Candidate, odds: Odds) -> Objection | None:
    if candidate.scheme.ignored:
        return Objection.UNUSED_PARAMETER
    return odds.objection
