; A worker does one job, of his own grade or a lower one, and there is nobody to spare.
(define (domain crew)
  (:requirements :typing)
  (:types worker job grade)
  (:predicates (idle ?w - worker) (able ?w - worker ?g - grade) (needs ?j - job ?g - grade) (done ?j - job)
               (above ?g ?h - grade))
  (:action assign :parameters (?w - worker ?j - job ?g - grade)
    :precondition (and (idle ?w) (able ?w ?g) (needs ?j ?g)) :effect (and (done ?j) (not (idle ?w)))))
