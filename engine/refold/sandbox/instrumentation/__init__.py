"""Copies a syntax tree, so that all that it does goes through the runtime. Other syntax is refused.

    for word in text.split():      for word in in_order(attribute(text, "split")()):
        n += 2 ** len(word)            spend(1)
                                       n = iadd(n, pow(2, len(word)))

A call needs no change, since the code holds only its own functions and metered stand-ins.
"""
