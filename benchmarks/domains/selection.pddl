; Any two keys are swapped, but only if they are in the wrong order.
(define (domain selection)
  (:predicates (holds ?p ?k) (before ?p ?q) (greater ?k ?l))
  (:action swap :parameters (?p ?q ?k ?l)
    :precondition (and (before ?p ?q) (holds ?p ?k) (holds ?q ?l) (greater ?k ?l))
    :effect (and (holds ?p ?l) (holds ?q ?k) (not (holds ?p ?k)) (not (holds ?q ?l)))))
