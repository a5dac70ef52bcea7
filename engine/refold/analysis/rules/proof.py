"""A problem is proved, with the proof on hover, or unproved, with the reason.

problem base_angles
        ^^^^^^^^^^^ proved in 1 step, after exploring 1 node
"""

from collections.abc import Iterator

from refold.analysis.finding import Finding, Severity
from refold.analysis.rules.context import Context
from refold.analysis.rules.jobs import Proving
from refold.analysis.rules.wording import proof_table, verdict
from refold.analysis.setting import Suggestion
from refold.languages.rules.syntax import Located
from refold.proving.prove import Attempt, Obstacle


def find(context: Context) -> Iterator[Finding]:
    if context.setting.suggests(Suggestion.PROOFS):
        for problem, located in context.module.problems:
            if result := context.ask(Proving(context.module.theory, problem, context.chunks)):
                attempt = result.attempt or Attempt(obstacle=result.stop)
                if attempt.obstacle is not Obstacle.FALSE:
                    yield _finding(attempt, located)


def _finding(attempt: Attempt, located: Located) -> Finding:
    message, goal = verdict(attempt), tuple(located.spans("prove"))
    if attempt.proof:
        return Finding(
            located.head,
            "proved",
            Severity.HINT,
            message,
            lambda: [proof_table(attempt.proof)],
            also=goal,
            lens=message.partition(",")[0].capitalize(),
        )
    severity = Severity.ERROR if attempt.flaw else Severity.WARNING
    stop = None if isinstance(attempt.obstacle, Obstacle) else attempt.obstacle
    return Finding(located.head, "unproved", severity, message, also=goal, stop=stop)
