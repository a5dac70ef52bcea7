; Hanoi again, with pegs as a type of their own, a hand, and sizes that point the other way.
(define (domain rings)
  (:requirements :typing)
  (:types ring peg - support)
  (:predicates (over ?r - ring ?s - support) (bare ?s - support) (carries ?s - support ?r - ring) (held ?r - ring) (free))
  (:action raise :parameters (?r - ring ?s - support)
    :precondition (and (free) (bare ?r) (over ?r ?s)) :effect (and (held ?r) (bare ?s) (not (free)) (not (over ?r ?s))))
  (:action lower :parameters (?r - ring ?s - support)
    :precondition (and (held ?r) (bare ?s) (carries ?s ?r)) :effect (and (over ?r ?s) (free) (not (held ?r)) (not (bare ?s)))))
