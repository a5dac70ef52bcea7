; Sort a list by swapping neighbours.
(define (domain sorting)
  (:requirements :typing)
  (:types item place)
  (:predicates (at ?x - item ?p - place) (next ?p ?q - place))
  (:action swap
    :parameters (?x ?y - item ?left ?right - place)
    :precondition (and (next ?left ?right) (at ?x ?left) (at ?y ?right))
    :effect (and (at ?x ?right) (at ?y ?left) (not (at ?x ?left)) (not (at ?y ?right)))))
