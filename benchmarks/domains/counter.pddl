; A binary counter. A carry ripples up from the lowest bit, and every bit has to be set.
(define (domain counter)
  (:predicates (zero ?b) (one ?b) (lowest ?b) (above ?b ?c) (carry ?b) (rest))
  (:action tick :parameters (?b) :precondition (and (rest) (lowest ?b)) :effect (and (carry ?b) (not (rest))))
  (:action set :parameters (?b)
    :precondition (and (carry ?b) (zero ?b)) :effect (and (one ?b) (rest) (not (zero ?b)) (not (carry ?b))))
  (:action ripple :parameters (?b ?c)
    :precondition (and (carry ?b) (one ?b) (above ?b ?c)) :effect (and (zero ?b) (carry ?c) (not (one ?b)) (not (carry ?b)))))
