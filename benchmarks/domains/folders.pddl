; A folder can be removed once it is empty. Its entries are a list, which shrinks from the front.
(define (domain folders)
  (:constants nil)
  (:predicates (first ?folder ?entry) (sibling ?entry ?next) (removed ?entry))
  (:action remove :parameters (?entry ?folder ?next)
    :precondition (and (first ?folder ?entry) (first ?entry nil) (sibling ?entry ?next))
    :effect (and (removed ?entry) (first ?folder ?next) (not (first ?folder ?entry)))))
