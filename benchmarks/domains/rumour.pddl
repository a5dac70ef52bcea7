; News spreads between friends, who have to be awake. Nothing is ever deleted.
(define (domain rumour)
  (:requirements :typing)
  (:types person news)
  (:predicates (knows ?p - person ?n - news) (friends ?p ?q - person) (awake ?p - person))
  (:action wake :parameters (?p - person) :effect (awake ?p))
  (:action tell :parameters (?p ?q - person ?n - news)
    :precondition (and (knows ?p ?n) (friends ?p ?q) (awake ?q)) :effect (knows ?q ?n)))
