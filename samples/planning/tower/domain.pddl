; Build one tower of sorted blocks. The goals depend on each other: the lowest has to come first.
(define (domain tower)
  (:requirements :equality)
  (:predicates (on ?x ?y) (ontable ?x) (cleartop ?x))
  (:action puttable
    :parameters (?top ?x)
    :precondition (and (cleartop ?top) (on ?top ?x))
    :effect (and (ontable ?top) (cleartop ?x) (not (on ?top ?x))))
  (:action put
    :parameters (?x ?y)
    :precondition (and (ontable ?x) (cleartop ?x) (cleartop ?y) (not (= ?x ?y)))
    :effect (and (on ?x ?y) (not (ontable ?x)) (not (cleartop ?y)))))
