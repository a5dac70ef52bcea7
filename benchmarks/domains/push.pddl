; Each lane has one barrel, which is pushed along to its mark from behind.
(define (domain push)
  (:requirements :typing)
  (:types cell barrel)
  (:predicates (me ?c - cell) (at ?b - barrel ?c - cell) (clear ?c - cell) (beside ?c ?d - cell) (ahead ?c ?d - cell))
  (:action walk :parameters (?c ?d - cell) :precondition (and (me ?c) (beside ?c ?d) (clear ?d)) :effect (and (me ?d) (not (me ?c))))
  (:action push :parameters (?b - barrel ?c ?d ?e - cell)
    :precondition (and (me ?c) (at ?b ?d) (ahead ?c ?d) (ahead ?d ?e) (clear ?e))
    :effect (and (me ?d) (at ?b ?e) (clear ?d) (not (me ?c)) (not (at ?b ?d)) (not (clear ?e)))))
