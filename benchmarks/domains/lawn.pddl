; Every cell of a grid has to be passed over.
(define (domain lawn)
  (:predicates (at ?c) (beside ?a ?b) (mown ?c))
  (:action mow :parameters (?a ?b)
    :precondition (and (at ?a) (beside ?a ?b)) :effect (and (at ?b) (mown ?b) (not (at ?a)))))
