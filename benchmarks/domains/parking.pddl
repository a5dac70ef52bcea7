; Each bay holds one car, and one bay is spare.
(define (domain parking)
  (:requirements :typing)
  (:types car bay)
  (:predicates (in ?c - car ?b - bay) (vacant ?b - bay))
  (:action repark :parameters (?c - car ?a ?b - bay)
    :precondition (and (in ?c ?a) (vacant ?b))
    :effect (and (in ?c ?b) (vacant ?a) (not (in ?c ?a)) (not (vacant ?b)))))
