; The one-way rocket as it is often written: untyped, with constants for the rocket and the places.
(define (domain moonshot)
  (:constants rocket earth moon)
  (:predicates (at ?x ?p) (inside ?x) (cargo ?x))
  (:action load :parameters (?x ?p)
    :precondition (and (cargo ?x) (at ?x ?p) (at rocket ?p)) :effect (and (inside ?x) (not (at ?x ?p))))
  (:action unload :parameters (?x ?p)
    :precondition (and (inside ?x) (at rocket ?p)) :effect (and (at ?x ?p) (not (inside ?x))))
  (:action launch :parameters () :precondition (at rocket earth) :effect (and (at rocket moon) (not (at rocket earth)))))
