; Any two books can change places.
(define (domain shelf)
  (:requirements :typing :equality)
  (:types book slot)
  (:predicates (in ?b - book ?s - slot))
  (:action exchange :parameters (?a ?b - book ?s ?t - slot)
    :precondition (and (in ?a ?s) (in ?b ?t) (not (= ?a ?b)))
    :effect (and (in ?a ?t) (in ?b ?s) (not (in ?a ?s)) (not (in ?b ?t)))))
