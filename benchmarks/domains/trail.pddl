; Many ways lead into a bog, with no way out. Flags have to be fetched from along the way to the hut.
(define (domain trail)
  (:requirements :typing)
  (:types spot flag)
  (:predicates (at ?s - spot) (way ?s ?t - spot) (stands ?f - flag ?s - spot) (got ?f - flag))
  (:action go :parameters (?s ?t - spot) :precondition (and (at ?s) (way ?s ?t)) :effect (and (at ?t) (not (at ?s))))
  (:action pull :parameters (?f - flag ?s - spot) :precondition (and (at ?s) (stands ?f ?s)) :effect (got ?f)))
