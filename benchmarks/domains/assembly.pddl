; A product is a binary tree of parts.
(define (domain assembly)
  (:predicates (raw ?p) (made-of ?p ?a ?b) (ready ?p))
  (:action fetch :parameters (?p) :precondition (raw ?p) :effect (ready ?p))
  (:action join :parameters (?p ?a ?b)
    :precondition (and (made-of ?p ?a ?b) (ready ?a) (ready ?b))
    :effect (and (ready ?p) (not (ready ?a)) (not (ready ?b)))))
