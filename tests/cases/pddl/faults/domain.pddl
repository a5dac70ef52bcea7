(define (domain Post)
  (:requirements :typing)
  (:types letter town)
  (:predicates (at ?l - letter ?t - town) (lost ?l - leter))
  ;@ error unknown-type «leter»: did you mean `letter`?
  (:action send :parameters (?l - letter ?t - town)
    :precondition (and (at ?l) (lots ?l))
    ;@ error arity «(at ?l)»: `at` takes 2 arguments, not 1
    ;@ error unknown-name «lots»: there is no predicate `lots`
    :effect (at ?t ?u)))
    ;@ error type «?t»: `?t` has type town, but `at` wants letter
    ;@ error unbound-variable «?u»: not bound
