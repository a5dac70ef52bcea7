def cheapest(offers, default=None):  #@ hint common-scheme «cheapest»: cheapest is analogous to dearest
    best = None  #@ hover «cheapest»: if best is None or F(offer.price, best.price):
    for offer in offers:
        if not offer.in_stock:
            continue
        if best is None or offer.price < best.price:
            best = offer
    return default if best is None else best


PRICE = "€ 😀"; LIMIT = 3


def dearest(items, default=None):  #@ hint common-scheme «dearest»: dearest is analogous to cheapest
    found = None  #@ hover «dearest»: Extracting it saves
    for item in items:
        if not item.in_stock:
            continue
        if found is None or item.price > found.price:
            found = item
    return default if found is None else found


def total(xs):  #@ hover «total»: total resembles product
    result = 0
    for x in xs:
        result += x
    return result


def product(xs):  #@ hover «product»: would not shorten the code
    result = 1
    for x in xs:
        result *= x
    return result
