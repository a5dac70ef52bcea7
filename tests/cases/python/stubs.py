"""Stubs, as the editor shows them."""


def evens(numbers):  #@ information body-found «evens»: fits 3 examples
    #@ hover «evens»: The scheme behind it
    """
    >>> evens([1, 2, 4, 7, 10])
    [2, 4, 10]
    >>> evens([8, 3, 15, 6, 0, 9])
    [8, 6, 0]
    >>> evens([13, 22, 5, 14])
    [22, 14]
    """
    raise NotImplementedError


def later(x):  #@ hover «later»: no doctest or assert calls it
    ...


def twice(x):  #@ warning contradiction «twice»: give one call different values
    pass


assert twice(1) == 2
assert twice(1) == 3
