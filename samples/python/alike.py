"""Functions that share a scheme. Hover on a name, or ask for its refactorings."""


def cheapest(offers, default=None):
    """The offer in stock that has the lowest price."""
    best = None
    for offer in offers:
        if not offer.in_stock:
            continue
        if best is None or offer.price < best.price:
            best = offer
    return default if best is None else best


def dearest(items, default=None):
    """The offer in stock that has the highest price."""
    found = None
    for item in items:
        if not item.in_stock:
            continue
        if found is None or item.price > found.price:
            found = item
    return default if found is None else found


def factorial(n):
    if n == 0:
        return 1
    return n * factorial(n - 1)


def negative_sum(n):
    if n == 0:
        return 0
    return negative_sum(n - 1) - n
