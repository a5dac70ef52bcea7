; Nobody can step on a varnished board, and a board is varnished from the next one.
(define (domain varnish)
  (:requirements :negative-preconditions)
  (:predicates (at ?b) (beside ?a ?b) (wet ?b))
  (:action step :parameters (?a ?b)
    :precondition (and (at ?a) (beside ?a ?b) (not (wet ?b))) :effect (and (at ?b) (not (at ?a))))
  (:action brush :parameters (?a ?b) :precondition (and (at ?a) (beside ?a ?b)) :effect (wet ?b)))
