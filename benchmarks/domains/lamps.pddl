; A switch flips its own lamp and the next one.
(define (domain lamps)
  (:predicates (on ?l) (off ?l) (next ?l ?m) (last ?l))
  (:action both-on :parameters (?l ?m) :precondition (and (next ?l ?m) (off ?l) (off ?m))
    :effect (and (on ?l) (on ?m) (not (off ?l)) (not (off ?m))))
  (:action pass-on :parameters (?l ?m) :precondition (and (next ?l ?m) (off ?l) (on ?m))
    :effect (and (on ?l) (off ?m) (not (off ?l)) (not (on ?m))))
  (:action last-on :parameters (?l) :precondition (and (last ?l) (off ?l)) :effect (and (on ?l) (not (off ?l)))))
