(define (domain doors)
  (:requirements :strips)
  (:predicates (open ?d))
  (:action push :parameters (?d) :precondition (not (open ?d)) :effect (open ?d)))
  ;@ warning missing-requirement «(not»: `:negative-preconditions`
