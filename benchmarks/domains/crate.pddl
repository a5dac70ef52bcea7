; Nothing may lie on something lighter, and nothing comes out again.
(define (domain crate)
  (:predicates (empty) (loose ?x) (top ?x) (packed ?x) (heavier ?x ?y))
  (:action start :parameters (?x)
    :precondition (and (empty) (loose ?x))
    :effect (and (packed ?x) (top ?x) (not (empty)) (not (loose ?x))))
  (:action add :parameters (?x ?below)
    :precondition (and (top ?below) (loose ?x) (heavier ?below ?x))
    :effect (and (packed ?x) (top ?x) (not (top ?below)) (not (loose ?x)))))
