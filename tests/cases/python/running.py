"""Examples that are run, and holes, as the editor shows them."""


def total(xs):  #@ information repair-found «total»: fits 4 examples
    #@ hover «total»: 1 of 4 examples hold
    result = 0
    for x in xs:
        result -= x
    return result


assert total([]) == 0
assert total([2, 3]) == 5  #@ warning failing-example «assert total([2, 3]) == 5»: gives -5
#@ hover «total([2, 3])»: result = -2
assert total([7]) == 7  #@ warning failing-example «assert total([7]) == 7»: total([7]) gives -7
assert total([1, 4, 9]) == 14  #@ warning failing-example «assert total([1, 4, 9]) == 14»: -14


def first_line(path):  #@ hover «first_line»: it uses open
    """
    >>> first_line("notes.txt")
    'hello'
    """
    return open(path).readline()


def spin(n):  #@ hover «spin»: it takes too many steps
    """
    >>> spin(1)
    0
    """
    while n:
        n += 1
    return n


def count_even(numbers):
    count = 0
    for n in numbers:
        if ...:  #@ information hole-filled «...»: fits 4 examples
            count += 1
    return count


assert count_even([1, 2, 4, 7, 10]) == 3
assert count_even([8, 3, 15, 6]) == 2
assert count_even([13, 5, 9]) == 0
assert count_even([22, 14, 0, 36, 1]) == 4
