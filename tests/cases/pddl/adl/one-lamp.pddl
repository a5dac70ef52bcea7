(define (problem one-lamp) (:domain lamps) (:objects a) (:init (lit a)) (:goal (warm a)))
