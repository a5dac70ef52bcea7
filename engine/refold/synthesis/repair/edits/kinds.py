"""The kinds of edit, with what the likeliest edits of each cost.

The costs are estimates, in bits. A kind costs more the rarer its slip is, and the more edits it
has, since each of them is another chance to fit the examples by accident.
"""

from refold.synthesis.repair.edits import (
    calls,
    conditions,
    constants,
    echoes,
    growth,
    operators,
    replacements,
)
from refold.synthesis.repair.subject import Kind

KINDS = (
    Kind(operators.other_operators, 3.0),
    Kind(constants.near_constants, 3.5),
    Kind(calls.other_functions, 3.5),
    Kind(replacements.removals, 4.0),
    Kind(replacements.other_variables, 4.0),
    Kind(operators.other_orders, 4.0),
    Kind(operators.other_groupings, 4.5),
    Kind(growth.small_steps, 4.5),
    Kind(calls.other_arguments, 5.0),
    Kind(calls.wrappings, 5.5),
    Kind(growth.further_items, 5.5),
    Kind(replacements.renamings, 5.5),
    Kind(replacements.other_expressions, 6.0),
    Kind(constants.far_constants, 6.5),
    Kind(calls.wrappings_of_both_sides, 6.5),
    Kind(calls.wrappings_with_an_argument, 7.0),
    Kind(growth.operations, 7.5),
    Kind(conditions.other_tests, 7.5),
    Kind(echoes.echoes, 8.0),
)
