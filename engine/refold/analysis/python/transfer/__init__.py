"""Gives a stub a body by way of a pure function of the workspace (Schmid §5).

    def slug(title): …                      def slugs(titles):
                                                return [slug(title) for title in titles]
    def longest(words): … len(w) > n …      def shortest(words): … len(w) < n …

    retrieval.py    picks the sources whose words and types suit the stub, from `memory.py`
    calls.py        tries to call each, on the arguments or on their items
    adaptation.py   repairs a copy of the nearest few, or a call of them
    verdict.py      tests what fits on every check, and says how far to trust it
    placing.py      gives the code the names of the stub's file, with `importing.py`
    offers.py       runs these steps, as far as `effort.py` allows
    weighing.py     sets the result against the search's

The user's code runs only in the sandbox, through `problem.py`.
"""
