; The paper's problem: A lies on B, and B on C.
(define (problem clearblock-3)
  (:domain clearblock)
  (:objects A B C)
  (:init (cleartop A) (on A B) (on B C))
  (:goal (cleartop C)))
