(define (problem p3) (:domain post)
  (:objects l0 l1 - letter p0 - parcel bern - town)
  (:init (at l0 depot) (at l1 depot) (at p0 depot))
  (:goal (and (at l0 bern) (at l1 bern) (at p0 bern))))
