; A branch is cut once both its shoots are gone, by someone who has climbed to it.
(define (domain pruning)
  (:predicates (at ?b) (joined ?a ?b) (tip ?b) (forks ?b ?l ?r) (cut ?b) (whole ?b))
  (:action climb :parameters (?a ?b) :precondition (and (at ?a) (joined ?a ?b) (whole ?b)) :effect (and (at ?b) (not (at ?a))))
  (:action snip :parameters (?a ?b)
    :precondition (and (at ?a) (joined ?a ?b) (tip ?b)) :effect (and (cut ?b) (not (whole ?b))))
  (:action saw :parameters (?a ?b ?l ?r)
    :precondition (and (at ?a) (joined ?a ?b) (forks ?b ?l ?r) (cut ?l) (cut ?r)) :effect (and (cut ?b) (not (whole ?b)))))
