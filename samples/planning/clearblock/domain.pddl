; Schmid's running example: clear a block by putting those above it on the table.
(define (domain clearblock)
  (:predicates (on ?x ?y) (cleartop ?x))
  (:action puttable
    :parameters (?top ?x)
    :precondition (and (cleartop ?top) (on ?top ?x))
    :effect (and (cleartop ?x) (not (on ?top ?x)))))
