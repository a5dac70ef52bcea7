(define (problem orphan) (:domain nowhere) (:goal (done)))
;@ error no-domain «nowhere»: there is no domain `nowhere`
