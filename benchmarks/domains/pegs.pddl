; Hanoi again, where an action names the pegs as well.
(define (domain pegs)
  (:requirements :typing)
  (:types disc - base base peg)
  (:predicates (on ?d - disc ?b - base) (top ?b - base ?p - peg) (fits ?d - disc ?b - base))
  (:action move :parameters (?from ?to - peg ?d - disc ?a ?b - base)
    :precondition (and (top ?d ?from) (on ?d ?a) (top ?b ?to) (fits ?d ?b))
    :effect (and (top ?d ?to) (top ?a ?from) (on ?d ?b) (not (top ?d ?from)) (not (top ?b ?to)) (not (on ?d ?a)))))
