; Turn a linked list round, with a cursor and a pointer to the cell before it.
(define (domain reverse)
  (:predicates (points ?a ?b) (cursor ?a) (previous ?a))
  (:action turn :parameters (?before ?cell ?after)
    :precondition (and (previous ?before) (cursor ?cell) (points ?cell ?after))
    :effect (and (points ?cell ?before) (previous ?cell) (cursor ?after)
                 (not (points ?cell ?after)) (not (previous ?before)) (not (cursor ?cell)))))
