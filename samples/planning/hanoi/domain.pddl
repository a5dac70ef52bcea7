; The Tower of Hanoi. A disc moves from one disc or peg to another.
(define (domain hanoi)
  (:predicates (on ?disc ?below) (clear ?x) (smaller ?disc ?x))
  (:action move
    :parameters (?disc ?from ?to)
    :precondition (and (on ?disc ?from) (clear ?disc) (clear ?to) (smaller ?disc ?to))
    :effect (and (on ?disc ?to) (clear ?from) (not (on ?disc ?from)) (not (clear ?to)))))
