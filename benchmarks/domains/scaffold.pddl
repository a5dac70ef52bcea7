; A scaffold goes up level by level and comes down from the top. Each level's window is cleaned.
(define (domain scaffold)
  (:requirements :negative-preconditions)
  (:predicates (top ?l) (above ?l ?m) (built ?l) (cleaned ?l))
  (:action raise :parameters (?l ?m)
    :precondition (and (top ?l) (above ?l ?m)) :effect (and (top ?m) (built ?m) (not (top ?l))))
  (:action strike :parameters (?l ?m)
    :precondition (and (top ?m) (above ?l ?m)) :effect (and (top ?l) (not (built ?m)) (not (top ?m))))
  (:action clean :parameters (?l) :precondition (built ?l) :effect (cleaned ?l)))
