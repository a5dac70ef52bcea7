; The rocket flies once, so everything has to be loaded before it leaves.
(define (domain rocket)
  (:requirements :typing)
  (:types cargo place)
  (:predicates (at ?c - cargo ?p - place) (inside ?c - cargo) (rocket-at ?p - place) (fuelled))
  (:action load
    :parameters (?c - cargo ?place - place)
    :precondition (and (at ?c ?place) (rocket-at ?place))
    :effect (and (inside ?c) (not (at ?c ?place))))
  (:action fly
    :parameters (?from ?to - place)
    :precondition (and (rocket-at ?from) (fuelled))
    :effect (and (rocket-at ?to) (not (rocket-at ?from)) (not (fuelled))))
  (:action unload
    :parameters (?c - cargo ?place - place)
    :precondition (and (inside ?c) (rocket-at ?place))
    :effect (and (at ?c ?place) (not (inside ?c)))))
