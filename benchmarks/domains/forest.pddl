; A hiker walks on the flat, climbs hills and keeps out of the water.
(define (domain forest)
  (:requirements :negative-preconditions)
  (:predicates (at ?p) (beside ?a ?b) (hill ?p) (water ?p))
  (:action walk :parameters (?a ?b)
    :precondition (and (at ?a) (beside ?a ?b) (not (hill ?b)) (not (water ?b)))
    :effect (and (at ?b) (not (at ?a))))
  (:action climb :parameters (?a ?b)
    :precondition (and (at ?a) (beside ?a ?b) (hill ?b)) :effect (and (at ?b) (not (at ?a)))))
