"""All the functions, classes, methods and constants that are known, with their guards.

To allow another, add its name to the row of the guard that pays for it. It must give nothing but
data, or what it was given, and call nothing but what it was given.
"""

import re
from collections import Counter, OrderedDict, defaultdict, deque
from types import GeneratorType

from refold.sandbox.library import functions, guards, numbers, texts
from refold.sandbox.library.guards import Guard, quick, reads, table

MODULES: dict[str, dict[str, Guard]] = {
    "builtins": table(
        (quick, "len callable chr ord next bool"),
        (reads, "abs bin complex float hex int oct slice"),
        (guards.splits, "divmod"),
        (guards.copies, "list tuple"),
        (guards.tests, "all any"),
        (guards.compares, "frozenset set sorted"),
        (guards.chooses, "max min"),
        (guards.collects_pairs, "dict"),
        (guards.prints, "ascii repr"),
        (guards.generates, "reversed"),
        (guards.follows_later, "map"),
        (guards.follows_all, "zip"),
        (guards.skips_second, "filter"),
        (guards.is_not_called, "bytearray memoryview object"),
        (functions.iterator, "iter"),
        (numbers.span, "range"),
        (numbers.numbered, "enumerate"),
        (numbers.power, "pow"),
        (numbers.rounded, "round"),
        (numbers.total, "sum"),
        (texts.format_value, "format"),
        (texts.recode, "bytes str"),
    ),
    "bisect": table(
        (functions.heap_step, "bisect bisect_left bisect_right insort insort_left insort_right")
    ),
    "collections": table(
        (guards.tallies, "Counter"),
        (guards.collects_pairs, "OrderedDict"),
        (guards.copies, "deque"),
        (guards.adds_pairs, "defaultdict"),
    ),
    "collections.abc": table(
        (guards.is_not_called, "Collection Container Iterable Iterator Mapping MutableMapping"),
        (guards.is_not_called, "MutableSequence Sequence Set Sized"),
    ),
    "copy": table((functions.copy, "copy deepcopy")),
    "functools": table(
        (functions.with_arguments, "partial"),
        (guards.extends, "reduce"),
        (functions.cache, "cache lru_cache"),
        (functions.comparison_key, "cmp_to_key"),
    ),
    "heapq": table(
        (reads, "heapify"),
        (guards.collects, "nlargest nsmallest"),
        (functions.heap_step, "heappop heappush heappushpop heapreplace"),
    ),
    "itertools": table(
        (guards.generates, "count repeat"),
        (guards.follows_first, "cycle pairwise"),
        (guards.follows_all, "chain zip_longest"),
        (guards.skips_first, "islice"),
        (guards.skips_second, "dropwhile filterfalse takewhile"),
        (guards.skips_all, "compress"),
        (guards.arranges, "combinations combinations_with_replacement permutations product"),
        (functions.grouped, "groupby"),
        (functions.starred, "starmap"),
        (functions.copies_of, "tee"),
        (numbers.running_totals, "accumulate"),
    ),
    "math": table(
        (reads, "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh degrees erf"),
        (reads, "erfc exp exp2 expm1 fabs floor fmod frexp gamma gcd hypot isclose isfinite isinf"),
        (reads, "isnan isqrt ldexp lgamma log log10 log1p log2 modf pow radians remainder sin"),
        (reads, "dist sinh sqrt tan tanh trunc"),
        (guards.compares, "fsum"),
        (numbers.arrangements, "comb factorial perm"),
        (numbers.common_multiple, "lcm"),
        (numbers.product, "prod"),
    ),
    "numbers": table((guards.is_not_called, "Complex Integral Number Rational Real")),
    "operator": table(
        (quick, "is_ is_not not_ truth"),
        (reads, "abs getitem index neg pos"),
        (functions.operate, "add and_ contains floordiv lshift mod mul or_ pow rshift sub"),
        (functions.operate, "truediv xor eq ge gt le lt ne"),
        (functions.item_getter, "itemgetter"),
    ),
    "re": table(
        (reads, "escape"),
        (texts.compile_pattern, "compile"),
        (texts.match_once, "findall finditer fullmatch match search split sub subn"),
    ),
    "statistics": table(
        (guards.compares, "fmean median median_high median_low mode multimode"),
        (numbers.statistic, "mean pstdev pvariance stdev variance"),
    ),
    "string": {},
    "sys": {},
}

CONSTANTS = {
    "math": "e inf nan pi tau",
    "re": "A ASCII DOTALL I IGNORECASE M MULTILINE S U UNICODE VERBOSE X",
    "string": "ascii_letters ascii_lowercase ascii_uppercase digits hexdigits octdigits printable "
    "punctuation whitespace",
    "sys": "maxsize",
}

_TEXT = table(
    (reads, "capitalize count endswith find index isalnum isalpha isascii isdigit islower isspace"),
    (reads, "istitle isupper lower partition removeprefix removesuffix"),
    (reads, "split splitlines startswith swapcase title upper"),
    (guards.counts, "center ljust rjust zfill"),
    (texts.join, "join"),
    (texts.replace, "replace"),
    (texts.searches_slowly, "lstrip rfind rindex rpartition rsplit rstrip strip"),
)
_INTEGER = table(
    (reads, "as_integer_ratio bit_count bit_length conjugate"), (numbers.to_bytes, "to_bytes")
)
_FROZEN_SET = table(
    (guards.copies_receiver, "copy"),
    (guards.combines, "difference intersection isdisjoint issubset issuperset"),
    (guards.combines, "symmetric_difference union"),
)
_DICT = table(
    (quick, "clear items keys popitem values"),
    (guards.copies_receiver, "copy"),
    (guards.looks_up, "get pop setdefault"),
    (guards.adds_pairs, "update"),
)
_SEQUENCE = table(
    (quick, "append clear"),
    (reads, "count index remove"),
    (guards.copies_receiver, "copy reverse"),
    (guards.extends, "extend"),
    (guards.shifts, "insert pop"),
)

METHODS: dict[type, dict[str, Guard]] = {
    str: _TEXT
    | table(
        (reads, "casefold isdecimal isidentifier isnumeric isprintable"),
        (texts.fill_in, "format"),
        (texts.recode, "encode"),
        (texts.translate, "translate"),
    ),
    bytes: _TEXT | table((reads, "hex"), (texts.recode, "decode")),
    int: _INTEGER,
    bool: _INTEGER,
    float: table((reads, "as_integer_ratio conjugate hex is_integer")),
    complex: table((reads, "conjugate")),
    type(None): {},
    type(...): {},
    range: table((reads, "count index")),
    tuple: table((reads, "count index")),
    list: _SEQUENCE | table((reads, "sort")),
    deque: _SEQUENCE
    | table((quick, "appendleft popleft"), (guards.extends, "extendleft"), (reads, "rotate")),
    frozenset: _FROZEN_SET,
    set: _FROZEN_SET
    | table(
        (quick, "clear"),
        (guards.looks_up, "add discard remove"),
        (guards.merges, "update"),
        (guards.combines, "difference_update intersection_update symmetric_difference_update"),
        (functions.pop_any, "pop"),
    ),
    dict: _DICT,
    defaultdict: _DICT,
    OrderedDict: _DICT | table((guards.looks_up, "move_to_end")),
    Counter: _DICT
    | table(
        (reads, "most_common"),
        (guards.tallies, "subtract update"),
        (functions.repeated_keys, "elements"),
    ),
    GeneratorType: table((quick, "send")),
    re.Pattern: table((texts.match, "findall finditer fullmatch match search split sub subn")),
    re.Match: table((reads, "end span start"), (texts.groups, "group groupdict groups")),
}

STATIC_METHODS = {
    "bytes": table((reads, "fromhex")),
    "chain": table((functions.flattened, "from_iterable")),
    "dict": table((guards.compares, "fromkeys")),
    "float": table((reads, "fromhex")),
    "int": table((guards.compares, "from_bytes")),
    "OrderedDict": table((guards.compares, "fromkeys")),
    "str": table((reads, "maketrans")),
}
"""By the name of their class."""

FIELDS: dict[type, str] = {
    **dict.fromkeys([bool, int], "denominator imag numerator real"),
    **dict.fromkeys([complex, float], "imag real"),
    **dict.fromkeys([range, slice], "start step stop"),
    deque: "maxlen",
    re.Match: "lastgroup lastindex string",
    re.Pattern: "pattern",
}
"""The attributes that hold plain data."""
