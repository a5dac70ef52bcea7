(define (domain lamps)
  (:requirements :adl)
  (:predicates (lit ?x) (warm ?x))
  (:action wait :parameters (?x) :effect (when (lit ?x) (warm ?x))))
  ;@ information not-strips «(when»: `when` is beyond
