(DEFINE (PROBLEM one) (:DOMAIN POST)
  (:objects 1st - letter zürich - town)
  (:init (at 1st bern)
  ;@ error syntax «(:init»: not closed before the next section
  ;@ error unknown-name «bern»: there is no object `bern`
  (:goal (at 1st zürich)))
