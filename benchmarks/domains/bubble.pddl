; Neighbours are swapped, but only if they are in the wrong order.
(define (domain bubble)
  (:predicates (holds ?p ?k) (next ?p ?q) (greater ?k ?l))
  (:action swap :parameters (?p ?q ?k ?l)
    :precondition (and (next ?p ?q) (holds ?p ?k) (holds ?q ?l) (greater ?k ?l))
    :effect (and (holds ?p ?l) (holds ?q ?k) (not (holds ?p ?k)) (not (holds ?q ?l)))))
