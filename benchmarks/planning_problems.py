"""Random problems of any size, for the samples' domains and those in domains/.

Each function is named after its domain. It gives the objects by type, the facts and the goals.
"""

from itertools import combinations, pairwise
from random import Random

GENERATORS = {}


def generator(function):
    GENERATORS[function.__name__] = function
    return function


def problem(domain, n, seed=0):
    """The text of a problem whose size grows with n. Its facts and goals are in no order."""
    r = Random(f"{domain} {n} {seed}")
    objects, facts, goals = GENERATORS[domain](n, r)
    declared = (" ".join(names) + f" - {t}" * bool(t) for t, names in objects.items() if names)
    facts, goals = (" ".join(f"({x})" for x in r.sample(xs, len(xs))) for xs in (facts, goals))
    return (
        f"(define (problem {domain}-{n}-{seed}) (:domain {domain})\n"
        f"  (:objects {' '.join(declared)})\n  (:init {facts})\n  (:goal (and {goals})))\n"
    )


def named(prefix, n):
    return [f"{prefix}{i}" for i in range(1, n + 1)]


def each(predicate, *columns):
    return [" ".join((predicate, *row)) for row in zip(*columns, strict=False)]


def chain(predicate, names):
    return each(predicate, names, names[1:])


def both_ways(predicate, edges):
    return [f"{predicate} {x} {y}" for a, b in edges for x, y in ((a, b), (b, a))]


def shuffled(names, r):
    return r.sample(names, len(names))


def anywhere(predicate, names, places, r):
    return each(predicate, names, r.choices(places, k=len(names)))


def piles(names, count, r):
    found = [[] for _ in range(count)]
    for name in shuffled(names, r):
        r.choice(found).append(name)
    return found


@generator
def clearblock(n, r):
    blocks = shuffled(named("b", n + 1), r)
    return {"": blocks}, [*chain("on", blocks), f"cleartop {blocks[0]}"], [f"cleartop {blocks[-1]}"]


@generator
def tower(n, r):
    blocks = named("b", n + 1)
    towers = [pile for pile in piles(blocks, 1 + n // 3, r) if pile]
    facts = [f for t in towers for f in (*chain("on", t), f"cleartop {t[0]}", f"ontable {t[-1]}")]
    return {"": blocks}, facts, chain("on", blocks)


@generator
def rocket(n, r):
    cargo = named("c", n)
    facts = ["rocket-at earth", "fuelled", *each("at", cargo, ["earth"] * n)]
    return {"cargo": cargo, "place": ["earth", "moon"]}, facts, each("at", cargo, ["moon"] * n)


@generator
def hanoi(n, r):
    discs, pegs = named("d", n), shuffled(named("peg", 3), r)
    facts = [f"smaller {a} {b}" for a, b in combinations(discs + pegs, 2) if a in discs]
    facts += chain("on", [*discs, pegs[0]]) + each("clear", [discs[0], *pegs[1:]])
    return {"": discs + pegs}, facts, chain("on", [*discs, pegs[2]])


@generator
def sorting(n, r):
    items, places = named("x", n + 1), named("p", n + 1)
    facts = chain("next", places) + each("at", shuffled(items, r), places)
    return {"item": items, "place": places}, facts, each("at", items, places)


@generator
def gripper(n, r):
    balls, rooms, hands = named("b", n), named("r", 2 + n // 6), named("h", 2)
    facts = each("ball", balls) + each("room", rooms) + each("hand", hands) + each("free", hands)
    facts += ["here r1", *anywhere("at", balls, rooms, r)]
    return {"": balls + rooms + hands}, facts, anywhere("at", balls, rooms, r)


@generator
def freight(n, r):
    towns, parcels = named("t", 2 + n // 8), named("x", n)
    ports, vans = [f"{t}-port" for t in towns], [f"{t}-van" for t in towns]
    inland = [f"{t}-{p}" for t in towns for p in named("p", 1 + min(n // 4, 4))]
    places, ships = ports + inland, named("ship", 1 + n // 7)
    facts = [f"part {p} {p.split('-')[0]}" for p in places] + each("at", vans, ports)
    facts += anywhere("at", ships, ports, r) + anywhere("at", parcels, places, r)
    objects = {"town": towns, "parcel": parcels, "port": ports, "place": inland}
    return objects | {"van": vans, "ship": ships}, facts, anywhere("at", parcels, places, r)


@generator
def lawn(n, r):
    side = 1 + round(n**0.5)
    rows = [named(f"c{y}-", side) for y in range(1 + max(1, n // side))]
    edges = [edge for line in (*rows, *zip(*rows, strict=True)) for edge in pairwise(line)]
    start = r.choice(cells := [cell for row in rows for cell in row])
    facts = [f"at {start}", f"mown {start}", *both_ways("beside", edges)]
    return {"": cells}, facts, each("mown", cells)


@generator
def dungeon(n, r):
    rooms = named("r", n + 2)
    doors = [(room, r.choice(rooms[max(0, i - 3) : i])) for i, room in enumerate(rooms) if i]
    locked = [i for i in range(1, len(rooms)) if r.random() < 0.5]
    facts = ["at r1", *both_ways("door", doors)]
    for i in locked:
        facts += f"locked {rooms[i]}", f"fits k{i} {rooms[i]}"
        facts += [f"lies k{i} {r.choice(rooms[max(0, i - 5) : i])}"]
    return {"room": rooms, "key": [f"k{i}" for i in locked]}, facts, [f"at {rooms[-1]}"]


@generator
def assembly(n, r):
    raw, joined = named("a", n + 1), named("b", n)
    loose, facts = list(raw), each("raw", raw)
    for part in joined:
        a, b = (loose.pop(r.randrange(len(loose))) for _ in range(2))
        facts.append(f"made-of {part} {a} {b}")
        loose.append(part)
    return {"": raw + joined}, facts, each("ready", loose)


@generator
def papers(n, r):
    houses, copies = named("h", n), named("x", n + r.randrange(2))
    facts = ["at depot", "shop depot", *each("house", houses), *each("stocked", copies)]
    return {"place": ["depot", *houses], "paper": copies}, facts, each("served", houses)


@generator
def crate(n, r):
    things = named("x", n + 1)
    facts = [f"heavier {a} {b}" for a, b in combinations(shuffled(things, r), 2)]
    return {"": things}, ["empty", *facts, *each("loose", things)], each("packed", things)


@generator
def boxes(n, r):
    nest, gifts = named("b", n + 1), named("g", 1 + n // 2)
    facts = [f"inside {b} {r.choice(nest[max(0, i - 2) : i])}" for i, b in enumerate(nest) if i]
    facts += ["outermost b1", *anywhere("in", gifts, nest, r)]
    return (
        {"box": nest, "gift": gifts},
        facts,
        each("have", gifts) + [f"not (open {b})" for b in nest],
    )


@generator
def workshop(n, r):
    pieces, colours, brushes = named("p", n), named("c", 1 + n // 3), named("t", 1 + n // 3)
    goals = anywhere("painted", pieces, colours, r) + each(
        "drilled", r.sample(pieces, (n + 1) // 2)
    )
    facts = ["idle", "vacant", *each("gives", brushes, colours)]
    return {"piece": pieces, "colour": colours, "tool": brushes}, facts, goals


@generator
def barge(n, r):
    quays, loads = named("q", 3 + n // 2), named("x", n)
    starts, ends = zip(*(sorted(r.sample(quays, 2), key=quays.index) for _ in loads), strict=True)
    facts = ["moored q1", *chain("flows", quays), *each("at", loads, starts)]
    return {"quay": quays, "load": loads}, facts, each("at", loads, ends)


@generator
def parking(n, r):
    cars, bays = named("c", n + 1), named("b", n + 2)
    facts = [*each("in", cars, shuffled(bays[1:], r)), "vacant b1"]
    return {"car": cars, "bay": bays}, facts, each("in", cars, shuffled(bays, r))


@generator
def yard(n, r):
    containers, stacks, floors = named("c", n + 1), named("s", 3), named("f", 3)
    facts = []
    for pile, stack, floor in zip(piles(containers, 3, r), stacks, floors, strict=True):
        facts += chain("on", [*pile, floor]) + each("in", pile, [stack] * len(pile))
        facts.append(f"top {[*pile, floor][0]} {stack}")
    goals = each("shipped", r.sample(containers, 1 + min(n // 3, 10)))
    return {"container": containers, "stack": stacks, "base": floors}, facts, goals
