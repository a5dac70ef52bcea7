"""Random problems of any size, for the samples' domains and those in domains/.

Each function is named after its domain. It gives the objects by type, the facts and the goals.
"""

from itertools import combinations, pairwise
from pathlib import Path
from random import Random

ROOT = Path(__file__).parent.parent
LESSONS = 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8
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


def domain_path(name):
    sample = ROOT / "samples" / "planning" / name / "domain.pddl"
    return sample if sample.exists() else ROOT / "benchmarks" / "domains" / f"{name}.pddl"


def small_problems(name, seed):
    return [problem(name, n, 100 * seed + i) for i, n in enumerate(LESSONS)]


def named(prefix, n):
    return [f"{prefix}{i}" for i in range(1, n + 1)]


def each(predicate, *columns):
    return [" ".join((predicate, *row)) for row in zip(*columns, strict=False)]


def denied(predicate, names):
    return [f"not ({fact})" for fact in each(predicate, names)]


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


def tree(names, r, reach=3):
    """Edges from each name to one of the few before it."""
    return [(name, r.choice(names[max(0, i - reach) : i])) for i, name in enumerate(names) if i]


def grid(n):
    """About n cells, row by row, and the edges between them."""
    side = 1 + round(n**0.5)
    rows = [named(f"c{y}-", side) for y in range(1, 2 + max(1, n // side))]
    edges = [edge for line in (*rows, *zip(*rows, strict=True)) for edge in pairwise(line)]
    return [cell for row in rows for cell in row], edges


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
    cells, edges = grid(n)
    start = r.choice(cells)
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
        each("have", gifts) + denied("open", nest),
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


@generator
def depots(n, r):
    crates, count = named("c", n), 2 + n // 6
    sites, pallets, hoists = named("s", count), named("p", count), named("h", count)
    trucks = named("t", 1 + n // 10)
    facts = each("at", pallets, sites) + each("at", hoists, sites) + each("idle", hoists)
    facts, goals = facts + anywhere("at", trucks, sites, r), []
    for pile, pallet, site in zip(piles(crates, count, r), pallets, sites, strict=True):
        facts += chain("on", [*pile, pallet]) + each("at", pile, [site] * len(pile))
        facts.append(f"clear {[*pile, pallet][0]}")
    for pile, pallet in zip(piles(crates, count, r), pallets, strict=True):
        goals += chain("on", [*pile, pallet])
    objects = {"crate": crates, "site": sites, "pallet": pallets, "hoist": hoists, "truck": trucks}
    return objects, facts, goals


@generator
def drivers(n, r):
    places, bales = named("p", 2 + n // 3), named("b", n)
    men, lorries = named("d", 1 + n // 8), named("l", 1 + n // 6)
    facts = both_ways("road", tree(places, r, n)) + both_ways("path", tree(places, r, n))
    facts += each("empty", lorries) + anywhere("at", bales + men + lorries, places, r)
    objects = {"place": places, "bale": bales, "driver": men, "lorry": lorries}
    return objects, facts, anywhere("at", bales + men[:1] + lorries[:1], places, r)


@generator
def airline(n, r):
    people, cities, planes = named("p", n), named("c", 2 + n // 3), named("a", 1 + n // 6)
    levels = named("l", 3)
    facts = chain("next", levels) + anywhere("fuel", planes, levels, r)
    facts += anywhere("at", people + planes, cities, r)
    objects = {"person": people, "city": cities, "plane": planes, "level": levels}
    return objects, facts, anywhere("at", people + planes[:1], cities, r)


@generator
def tyres(n, r):
    hubs, flat, spare = named("h", n), named("f", n), named("w", n)
    tools = each("stowed", ["wrench", "jack"])
    facts = each("on", flat, hubs) + each("tight", hubs) + each("stowed", spare) + tools
    goals = each("on", spare, hubs) + each("tight", hubs) + each("stowed", flat) + tools
    return {"hub": hubs, "wheel": flat + spare}, facts, [*goals, "not (open)"]


@generator
def forest(n, r):
    cells, edges = grid(n + 2)
    trail = {cell for cell in cells if cell.startswith("c1-") or cell.endswith(cells[-1][-2:])}
    kinds = {c: r.choice(["", "hill", "water" * (c not in trail)]) for c in cells}
    facts = [f"at {cells[0]}", *both_ways("beside", edges)]
    return {"": cells}, facts + [f"{k} {c}" for c, k in kinds.items() if k], [f"at {cells[-1]}"]


@generator
def blocks(n, r):
    names = named("b", n + 1)
    before, after = (list(filter(None, piles(names, 1 + n // 3, r))) for _ in range(2))
    facts = [f for t in before for f in (*chain("on", t), f"clear {t[0]}", f"down {t[-1]}")]
    return {"": names}, facts, [goal for t in after for goal in chain("on", t)]


@generator
def safe(n, r):
    dials, digits = named("d", n + 1), named("n", min(2 + n, 10))
    facts = chain("after", [*digits, digits[0]]) + chain("left-of", dials)
    facts += anywhere("shows", dials, digits, r) + anywhere("code", dials, digits, r)
    return (
        {"dial": dials, "digit": digits},
        [*facts, "selected d1", f"last {dials[-1]}"],
        ["opened"],
    )


@generator
def lift(n, r):
    people, floors, counts = named("p", n), named("f", min(2 + n // 2, 40)), named("n", 3)
    facts = chain("above", floors) + chain("succ", counts) + anywhere("waits", people, floors, r)
    objects = {"person": people, "floor": floors, "count": counts}
    return objects, [*facts, "lift-at f1", "load n1"], anywhere("waits", people, floors, r)


@generator
def kitchen(n, r):
    dishes, foods, pans = named("d", n), named("f", 2 * n), named("p", 1 + n // 4)
    facts = each("recipe", dishes, foods[::2], foods[1::2]) + each("skin", r.sample(foods, n))
    facts += [f"{r.choice(['clean', 'dirty'])} {pan}" for pan in pans]
    objects = {"dish": dishes, "food": foods, "pan": pans}
    return objects, facts, each("served", dishes) + each("clean", pans)


@generator
def bridge(n, r):
    planks, coins = named("p", n + 2), named("c", n)
    facts = both_ways("joins", pairwise(planks)) + each("sound", planks)
    facts += ["on p1", *anywhere("lies", coins, planks, r)]
    return {"plank": planks, "coin": coins}, facts, [f"on {planks[-1]}", *each("pocketed", coins)]


@generator
def garden(n, r):
    spots, plants = named("s", 2 + n // 2), named("p", n)
    facts = both_ways("path", tree(spots, r, n)) + anywhere("grows", plants, spots, r)
    facts += [*each("tap", r.sample(spots, 1 + n // 10)), "can-at s1", f"at {r.choice(spots)}"]
    return {"spot": spots, "plant": plants}, facts, ["can-at s1", *each("watered", plants)]


@generator
def hotel(n, r):
    guests, rooms, families = named("g", n + 1), named("r", n + 1), r.randint(1, n)
    facts = each("family", r.sample(guests, families)) + each("large", r.sample(rooms, families))
    return {"guest": guests, "room": rooms}, facts, each("lodged", guests)


@generator
def rumour(n, r):
    people, news = named("p", n + 2), named("n", min(1 + n // 3, 4))
    edges = tree(people, r) + [r.sample(people, 2) for _ in range(n // 3)]
    facts = both_ways("friends", edges) + [f"knows {r.choice(people)} {item}" for item in news]
    goals = anywhere("knows", r.sample(people, 1 + n // 2), news, r)
    return {"person": people, "news": news}, facts, goals


@generator
def varnish(n, r):
    boards = named("b", n + 2)
    facts = [*both_ways("beside", tree(boards, r, 2)), "at b1"]
    return {"": boards}, facts, each("wet", boards[1:])


@generator
def watchman(n, r):
    rooms, doors = named("r", n + 1), named("d", n)
    facts, lit = ["in r1", *each("shut", doors)], r.sample(rooms, 1 + n // 2)
    for door, edge in zip(doors, tree(rooms, r, n), strict=True):
        facts += both_ways(f"links {door}", [edge])
    goals = each("shut", doors) + denied("lit", lit)
    return {"room": rooms, "door": doors}, facts + each("lit", lit), goals


@generator
def taxi(n, r):
    numbers, fares = named("n", 2 + round(n**0.5 / 2)), named("f", n)
    before, after = (each("at", fares, *(r.choices(numbers, k=n) for _ in "xy")) for _ in "ab")
    facts = ["taxi n1 n1", "vacant", *chain("succ", numbers), *before]
    return {"number": numbers, "fare": fares}, facts, after


@generator
def dolls(n, r):
    names = named("d", n + 1)
    nests = [sorted(nest, key=names.index) for nest in piles(names, 1 + n // 2, r) if nest]
    facts = chain("smaller", names) + [f for nest in nests for f in chain("smaller", nest)]
    facts += [f for t in nests for f in (*chain("inside", t), f"hollow {t[0]}", f"out {t[-1]}")]
    return {"": names}, facts, chain("inside", names)


@generator
def mars(n, r):
    sites, levels = named("s", n + 1), named("l", 3)
    facts = both_ways("track", tree(sites, r, n)) + chain("less", levels)
    facts += ["at s1", "base s1", "most l3", f"charge {r.choice(levels)}"]
    facts += each("hill", r.sample(sites, 1 + n // 10))
    return {"site": sites, "level": levels}, facts, each("sent", r.sample(sites, 1 + n // 2))


@generator
def keyring(n, r):
    cells, shapes, keys = named("c", n + 2), named("s", min(n, 3)), named("k", min(n, 3))
    locked = [cell for cell in cells[2:] if r.random() < min(0.6, 20 / n)]
    facts = both_ways("beside", pairwise(cells)) + anywhere("locked", locked, shapes, r)
    facts += each("cut", keys, shapes) + anywhere("lies", keys, cells[:2], r)
    facts += ["at c1", "free", *(f"open {cell}" for cell in cells if cell not in locked)]
    return {"cell": cells, "shape": shapes, "key": keys}, facts, [f"at {cells[-1]}"]


@generator
def queue(n, r):
    line, drinks = shuffled(named("c", n + 1), r), named("k", 1 + n // 3)
    facts = chain("behind", line[::-1]) + anywhere("orders", line, drinks, r)
    facts += ["rinsed", f"front {line[0]}"]
    return {"customer": line, "drink": drinks}, facts, each("happy", line)


@generator
def logistics(n, r):
    cities, packages, planes = named("c", 2 + n // 8), named("p", n), named("a", 1 + n // 10)
    airports, offices, trucks = (named(prefix, len(cities)) for prefix in ("air", "off", "t"))
    places = airports + offices
    facts = each("package", packages) + each("truck", trucks) + each("plane", planes)
    facts += each("airport", airports) + each("in-city", places, cities * 2)
    facts += each("at", trucks, offices) + anywhere("at", planes, airports, r)
    facts += anywhere("at", packages, places, r)
    objects = {"": cities + packages + planes + places + trucks}
    return objects, facts, anywhere("at", packages, places, r)


@generator
def courier(n, r):
    (cells, edges), parcels = grid(n), named("p", 1 + n // 3)
    facts = ["empty b", *both_ways("beside", edges), *anywhere("at", [*parcels, "b"], cells, r)]
    goals = anywhere("at", parcels, [r.choice(cells)], r)
    return {"cell": cells, "parcel": parcels, "bike": ["b"]}, facts, goals


@generator
def market(n, r):
    goods, shops, levels = named("g", n), named("m", 1 + n // 3), named("l", min(2 + n, 6))
    facts = ["at home", *chain("next", levels), *each("sells", r.choices(shops, k=n), goods)]
    facts += [f"{amount} {good} l1" for good in goods for amount in ("loaded", "stored")]
    objects = {"good": goods, "place": shops, "level": levels}
    return objects, facts, anywhere("stored", goods, levels[1:], r)


@generator
def bar(n, r):
    glasses, cocktails = named("g", n), named("c", 1 + n // 2)
    liquids = named("l", 2 + n // 4)
    facts = [f"mix {c} {' '.join(r.sample(liquids, 2))}" for c in cocktails]
    facts += each("standing", [*glasses, "s"]) + each("clean", [*glasses, "s"])
    objects = {"glass": glasses, "cocktail": cocktails, "liquid": liquids, "shaker": ["s"]}
    goals = anywhere("has", glasses, cocktails, r)
    return objects | {"hand": ["h1", "h2"]}, [*facts, "free h1", "free h2"], goals


@generator
def siding(n, r):
    wagons = named("w", n + 1)
    train = sorted(wagons, key=lambda wagon: int(wagon[1:]) + r.uniform(0, 6))
    facts = chain("coupled", [*train, "b1"]) + chain("then", [*wagons, "none"])
    facts += f"end {train[0]} t1", "end b2 t2", "due w1"
    objects = {"wagon": [*wagons, "none"], "stop": named("b", 2), "track": named("t", 2)}
    return objects, facts, each("gone", wagons)


@generator
def courses(n, r):
    names, facts = named("c", n + 2), ["idle"]
    for i, name in enumerate(names):
        before = r.sample(names[max(0, i - 5) : i], min(i, r.choice([0, 1, 1, 2, 2])))
        facts.append(" ".join([("basic", "needs", "needs-both")[len(before)], name, *before]))
    return {"": names}, facts, each("passed", [names[-1], *r.sample(names, n // 3)])


@generator
def reverse(n, r):
    cells = shuffled(named("c", n + 1), r)
    facts = [*chain("points", [*cells, "nil"]), f"cursor {cells[0]}", "previous nil"]
    return {"": [*cells, "nil"]}, facts, chain("points", [*cells[::-1], "nil"])


@generator
def line(n, r):
    pieces, stations = named("p", n), named("s", min(2 + n // 2, 8))
    facts = each("waiting", pieces) + each("vacant", stations) + chain("feeds", stations)
    facts += "first s1", f"last {stations[-1]}"
    return {"piece": pieces, "station": stations}, facts, each("done", pieces)


@generator
def recycling(n, r):
    items, rooms, kinds = named("i", n), named("r", 2 + n // 3), named("m", min(n, 4))
    facts = both_ways("door", tree(rooms, r, n)) + each("litter", items)
    facts += anywhere("lies", items, rooms, r) + anywhere("made-of", items, kinds, r)
    facts += ["in r1", *anywhere("bin", kinds, rooms, r)]
    return {"item": items, "room": rooms, "material": kinds}, facts, denied("litter", items)


@generator
def lamps(n, r):
    names = shuffled(named("l", n + 2), r)
    facts = [f"{r.choice(['on', 'off'])} {name}" for name in names[1:]] + chain("next", names)
    return {"": names}, [*facts, f"off {names[0]}", f"last {names[-1]}"], each("on", names)


@generator
def shuttle(n, r):
    riders, stops = named("r", n), named("s", min(2 + n // 2, 12))
    seats = named("x", min(1 + n // 2, 4))
    facts = chain("ring", [*stops, "s1"]) + each("empty", seats) + anywhere("at", riders, stops, r)
    objects = {"rider": riders, "stop": stops, "seat": seats}
    return objects, [*facts, "bus s1"], anywhere("at", riders, stops, r)


@generator
def folders(n, r):
    names = named("f", n + 2)
    edges, facts = [(names[1], names[0]), *tree(names[1:], r, 6)], []
    for name in names:
        entries = [*(entry for entry, folder in edges if folder == name), "nil"]
        facts += [f"first {name} {entries[0]}", *chain("sibling", entries)]
    return {"": names}, facts, ["removed f2"]


@generator
def printer(n, r):
    jobs, inks, sheets = named("j", n), named("i", min(1 + n // 2, 5)), named("s", n)
    facts = ["dry", "tray-free", *each("blank", sheets), *anywhere("wants", jobs, inks, r)]
    return {"job": jobs, "ink": inks, "sheet": sheets}, facts, each("printed", jobs)


@generator
def mine(n, r):
    cells, edges = grid(n + 2)
    facts = [f"{r.choice(['open', 'soft', 'hard'])} {cell}" for cell in cells[1:]]
    facts += [f"{fact} {cells[0]}" for fact in ("at", "open", "store")]
    return {"cell": cells}, [*facts, f"gold {cells[-1]}", *both_ways("beside", edges)], ["rich"]


@generator
def tolls(n, r):
    places, facts, coins = named("p", n + 2), ["at p1"], []
    for i, (place, after) in enumerate(pairwise(places)):
        is_gate = r.random() < 0.5
        facts.append(f"{'gate' if is_gate else 'road'} {place} {after}")
        coins += [f"c{i}"] * is_gate
        facts += [f"lies c{i} {r.choice(places[max(0, i - 4) : i + 1])}"] * is_gate
    return {"place": places, "coin": coins}, facts, [f"at {places[-1]}"]


@generator
def shelf(n, r):
    books, slots = named("b", n + 1), named("s", n + 1)
    facts = each("in", shuffled(books, r), slots)
    return {"book": books, "slot": slots}, facts, each("in", books, slots)


@generator
def plates(n, r):
    pile = shuffled(named("p", n + 1), r)
    facts = ["free", f"top {pile[0]}", "top shelf", *chain("on", [*pile, "sink"])]
    goals = chain("on", [*pile, "shelf"]) + each("clean", pile)
    return {"plate": pile, "base": ["sink", "shelf"]}, facts + each("dirty", pile), goals


@generator
def survey(n, r):
    side = 1 + round(n**0.5)
    rows, columns, sights = named("r", side), named("c", side), named("s", n)
    facts = ["row r1", "column c1", *chain("below", rows), *chain("left", columns)]
    facts += each("at", sights, r.choices(rows, k=n), r.choices(columns, k=n))
    return {"row": rows, "column": columns, "sight": sights}, facts, each("seen", sights)


@generator
def pairs(n, r):
    socks, colours, drawers = named("s", 2 * n), named("c", 1 + n // 3), named("d", n)
    facts = each("loose", socks) + each("dyed", socks, r.choices(colours, k=n) * 2)
    objects = {"sock": socks, "colour": colours, "drawer": drawers}
    return objects, facts + each("empty", drawers), each("tidy", socks)


@generator
def laundry(n, r):
    items, cut = named("i", n + 1), r.randint(1, n)
    machines = named("m", 1 + n // 5)
    facts = each("basket", items) + each("shut", machines[1:])
    objects = {"shirt": items[:cut], "towel": items[cut:], "machine": machines}
    return objects, facts, each("stored", items)


@generator
def building(n, r):
    floors, letters = named("f", 2 + n // 4), named("l", n)
    storeys = [named(f"{floor}-r", 2 + min(n // 2, 3)) for floor in floors]
    rooms = [room for storey in storeys for room in storey]
    facts = [fact for storey in storeys for fact in both_ways("hall", pairwise(storey))]
    facts += each("lobby", [storey[0] for storey in storeys], floors)
    facts += ["lift f1", f"at {r.choice(rooms)}", *anywhere("for", letters, rooms, r)]
    return {"room": rooms, "floor": floors, "letter": letters}, facts, each("delivered", letters)


@generator
def rings(n, r):
    names, posts = named("r", n), shuffled(named("peg", 3), r)
    facts = [f"carries {b} {a}" for a, b in combinations(names + posts, 2) if a in names]
    facts += ["free", *chain("over", [*names, posts[0]]), *each("bare", [names[0], *posts[1:]])]
    return {"ring": names, "peg": posts}, facts, chain("over", [*names, posts[2]])


@generator
def pegs(n, r):
    discs, feet, posts = named("d", n), named("f", 3), named("p", 3)
    facts = [f"fits {a} {b}" for a, b in combinations(discs + feet, 2) if a in discs]
    facts += chain("on", [*discs, "f1"]) + each("top", ["d1", "f2", "f3"], posts)
    return {"disc": discs, "base": feet, "peg": posts}, facts, chain("on", [*discs, "f3"])


@generator
def counter(n, r):
    bits = named("b", n)
    facts = ["rest", "lowest b1", *each("zero", bits), *chain("above", bits)]
    return {"": bits}, facts, each("one", bits)


@generator
def orchard(n, r):
    trees, fruit = named("t", 2 + n // 2), named("f", n)
    facts = ["by t1", "packed", "down", *chain("next", trees), *anywhere("hangs", fruit, trees, r)]
    return {"tree": trees, "fruit": fruit}, facts, [*each("picked", fruit), f"by {trees[-1]}"]


@generator
def van(n, r):
    loads, stops = named("b", n), named("s", 2 + n // 2)
    facts = ["at s1", "depot s1", "top bed", *chain("road", stops)]
    objects = {"box": loads, "stop": stops, "base": ["bed"]}
    return objects, facts + each("lies", loads, ["s1"] * n), anywhere("lies", loads, stops[1:], r)


@generator
def clinic(n, r):
    patients, rooms = named("p", n), named("r", 1 + n // 3)
    doctors, illnesses = named("d", 1 + n // 2), named("i", 1 + n // 2)
    facts = each("waiting", patients) + each("ready", rooms) + anywhere("with", doctors, rooms, r)
    facts += each("treats", doctors, illnesses) + anywhere("has", patients, illnesses, r)
    objects = {"patient": patients, "room": rooms, "doctor": doctors, "illness": illnesses}
    return objects, facts, each("cured", patients) + each("home", patients)


@generator
def push(n, r):
    barrels = named("b", 1 + n // 3)
    lanes = [named(f"{barrel}-c", 3 + min(n, 7)) for barrel in barrels]
    cells, starts = [c for lane in lanes for c in lane], [lane[1] for lane in lanes]
    facts = both_ways("beside", pairwise(lane[0] for lane in lanes)) + each("at", barrels, starts)
    facts += [f for c in lanes for f in (*chain("ahead", c), *both_ways("beside", pairwise(c)))]
    facts += [f"me {cells[0]}", *each("clear", sorted({*cells} - {*starts}))]
    goals = each("at", barrels, [r.choice(lane[2:]) for lane in lanes])
    return {"cell": cells, "barrel": barrels}, facts, goals


@generator
def fuses(n, r):
    lights, bulbs, circuits = named("l", n), named("b", n), named("c", 1 + n // 3)
    facts = each("on", circuits) + anywhere("wired", lights, circuits, r) + each("blown", lights)
    facts += each("spare", bulbs) + each("fits", bulbs, lights)
    objects = {"lamp": lights, "bulb": bulbs, "circuit": circuits}
    return objects, facts, each("tested", lights) + each("on", circuits)


@generator
def relay(n, r):
    runners, posts, batons = named("r", n), named("p", n + 1), named("b", min(1 + n // 3, 4))
    facts = each("lies", batons, ["p1"] * len(batons))
    for runner, stretch in zip(runners, pairwise(posts), strict=True):
        facts += [f"at {runner} {r.choice(stretch)}", *both_ways(f"covers {runner}", [stretch])]
    objects = {"runner": runners, "post": posts, "baton": batons}
    return objects, facts, anywhere("lies", batons, posts[1 + n // 2 :], r)


@generator
def chests(n, r):
    names, keys, rooms = named("c", n + 1), named("k", n + 1), named("r", 1 + n // 2)
    facts = each("opens", keys, names) + each("holds", names, keys[1:])
    facts += ["has k1", "at r1", *anywhere("stands", names, rooms, r)]
    return {"chest": names, "key": keys, "room": rooms}, facts, [f"open {names[-1]}"]


@generator
def coats(n, r):
    walls, paints = named("w", n), named("p", min(2 + n, 5))
    facts = chain("over", paints[::-1]) + each("shows", walls, ["p1"] * n) + each("dry", walls)
    goals = anywhere("shows", walls, paints[1:], r) + each("dry", walls)
    return {"wall": walls, "paint": paints}, [*facts, "washed"], goals


@generator
def tug(n, r):
    barges, cans, berths = named("b", n), named("c", 2 * n), named("q", 2 + n // 3)
    facts = ["at harbour", "slack", *each("ashore", cans), *anywhere("lies", barges, berths, r)]
    objects = {"barge": barges, "can": cans, "berth": berths}
    return objects, facts, anywhere("lies", barges, ["harbour"], r)


@generator
def scaffold(n, r):
    levels = shuffled(named("l", n + 2), r)
    goals = each("cleaned", r.sample(levels[1:], 1 + n // 2)) + denied("built", levels[1:])
    return {"": levels}, [f"top {levels[0]}", *chain("above", levels)], goals


@generator
def stacks(n, r):
    tokens, heaps, feet = shuffled(named("t", n + 1), r), named("p", 3), named("f", 3)
    facts = chain("on", [*tokens, "f1"]) + anywhere("in", tokens, ["p1"], r)
    facts += ["free", *each("top", [tokens[0], "f2", "f3"], heaps)]
    return (
        {"token": tokens, "pile": heaps, "base": feet},
        facts,
        anywhere("in", tokens, heaps[1:], r),
    )


def ascending(n, r):
    """The objects, facts and goals that two ways of sorting share, and the places in order."""
    keys, places = named("k", n + 1), named("p", n + 1)
    facts = [f"greater {b} {a}" for a, b in combinations(keys, 2)]
    facts += each("holds", places, shuffled(keys, r))
    return {"": keys + places}, facts, each("holds", places, keys), places


@generator
def bubble(n, r):
    objects, facts, goals, places = ascending(n, r)
    return objects, facts + chain("next", places), goals


@generator
def selection(n, r):
    objects, facts, goals, places = ascending(n, r)
    return objects, facts + [f"before {a} {b}" for a, b in combinations(places, 2)], goals


@generator
def links(n, r):
    cells = named("c", n + 1)
    facts = ["free", *each("cell", cells), *chain("next", ["head", *shuffled(cells, r), "nil"])]
    return {"": [*cells, "head", "nil"]}, facts, chain("next", ["head", *cells, "nil"])


@generator
def moonshot(n, r):
    cargo = named("c", n)
    facts = each("cargo", cargo) + anywhere("at", [*cargo, "rocket"], ["earth"], r)
    return {"": cargo}, facts, anywhere("at", cargo, ["moon"], r)


@generator
def uncover(n, r):
    names = named("b", n + 1)
    towers = [pile for pile in piles(names, 2, r) if pile]
    facts = [fact for t in towers for fact in (*chain("on", [*t, "table"]), f"clear {t[0]}")]
    return {"": names}, [*facts, "free"], ["on b1 b2"]


@generator
def trail(n, r):
    spots, nooks, bogs, flags = (named(p, n + 1) for p in ("s", "n", "b", "f"))
    facts = chain("way", spots) + both_ways("way", zip(spots, nooks, strict=True))
    facts += ["at s1", *each("way", spots, bogs), *anywhere("stands", flags, nooks, r)]
    objects = {"spot": spots + nooks + bogs, "flag": flags}
    return objects, facts, [*each("got", flags), f"at {spots[-1]}"]


@generator
def seating(n, r):
    guests, facts, rows = named("g", n + 1), [], []
    for row in range(0, n + 1, 8):
        seats = named(f"s{row}-", min(8, n + 1 - row))
        facts += f"aisle {seats[0]}", *chain("next", seats), *each("free", seats)
        rows += seats
    facts += each("outside", guests) + each("ticket", guests, shuffled(rows, r))
    return {"guest": guests, "seat": rows}, facts, each("seated", guests)


@generator
def packing(n, r):
    items, cartons = named("i", n + 1), named("c", 1 + n // 2)
    facts = ["bench-free", *each("shelved", items), *each("fragile", r.sample(items, 1 + n // 3))]
    goals = anywhere("in", items, cartons, r) + each("shipped", cartons)
    return {"item": items, "carton": cartons}, facts, goals


@generator
def drone(n, r):
    pads, sights, levels = named("p", 1 + n // 2), named("s", n), named("l", 3)
    edges = tree(pads, r, n) + [(sight, r.choice(pads)) for sight in sights]
    facts = both_ways("near", edges) + each("pad", pads) + chain("less", levels)
    objects = {"place": pads + sights, "level": levels}
    return objects, [*facts, "at p1", "charge l3"], each("filmed", sights)


@generator
def pruning(n, r):
    loose = named("t", n + 1)
    names, facts = [*loose, *named("b", n)], each("tip", loose)
    for branch in named("b", n):
        left, right = (loose.pop(r.randrange(len(loose))) for _ in range(2))
        facts += both_ways("joined", [(branch, left), (branch, right)])
        facts.append(f"forks {branch} {left} {right}")
        loose.append(branch)
    facts += both_ways("joined", [("trunk", loose[0])]) + each("whole", [*names, "trunk"])
    return {"": [*names, "trunk"]}, [*facts, "at trunk"], each("cut", loose)


@generator
def crew(n, r):
    workers, jobs, grades = named("w", n + 1), named("j", n + 1), named("g", 3)
    levels = r.choices(range(3), k=n + 1)
    facts = each("idle", workers) + each("needs", shuffled(jobs, r), [grades[i] for i in levels])
    facts += [
        f"able {w} {g}" for w, i in zip(workers, levels, strict=True) for g in grades[: i + 1]
    ]
    facts += chain("above", grades[::-1])
    return {"worker": workers, "job": jobs, "grade": grades}, facts, each("done", jobs)


@generator
def river(n, r):
    people = named("p", n + 1)
    facts = each("rows", r.sample(people, 1 + n // 5)) + anywhere("at", people, ["near"], r)
    facts += ["boat near", *both_ways("facing", [("near", "far")])]
    return {"person": people, "bank": ["near", "far"]}, facts, anywhere("at", people, ["far"], r)
