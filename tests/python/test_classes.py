"""Methods, enums, imported classes, and async and inner stubs, judged by the real runners."""

import pytest

from projects import findings, project, run_pytest, save, with_fixes

PEOPLE = """
    from dataclasses import dataclass
    from enum import Enum

    class Team(Enum):
        RED = "r"
        BLUE = "b"

    @dataclass
    class Person:
        name: str
        age: int
        team: Team = Team.RED
    """

FILLED = {
    "stored": (
        '''
        class Shelf:
            def __init__(self, books, *, owner="me"):
                if not owner:
                    raise ValueError
                self._books = books
                self.owner = owner
                self.log = []

            def last(self):
                """
                >>> shelf = Shelf(["emma", "kim", "ulysses"])
                >>> shelf.last()
                'ulysses'
                >>> Shelf(["dune", "beloved"], owner="you").last()
                'beloved'
                >>> shelf.log
                []
                """
        ''',
        "return self._books[-1]",
    ),
    "worked out": (
        """
        class Line:
            def __init__(self, text):
                self.words = text.split()

            @property
            def opening(self): ...

        assert Line("call me later").opening == "call"
        assert Line("it was cold").opening == "it"
        """,
        "return self.words[0]",
    ),
    "no data": (
        """
        class Solution:
            def tail(self, xs): ...

        def test_it():
            solution = Solution()
            assert solution.tail([3, 1, 4]) == [1, 4]
            assert solution.tail([9, 2, 6, 5]) == [2, 6, 5]
        """,
        "return xs[1:]",
    ),
    "one name in two classes": (
        """
        class Square:
            def __init__(self, side):
                self.side = side

            def area(self):
                return self.side**2

        class Oblong:
            def __init__(self, side, other):
                self.side = side
                self.other = other

            def area(self): ...

        assert Square(3).area() == 9
        assert Oblong(3, 7).area() == 21
        assert Oblong(12, 5).area() == 60
        assert [shape.area() for shape in (Square(2), Oblong(2, 9))] == [4, 18]
        """,
        "return self.",
    ),
    "named like a method of str": (
        """
        class Pile:
            def __init__(self, cards):
                self.cards = cards

            def split(self): ...

        assert Pile("a b c".split()).split() == ["b", "c"]
        assert Pile(["k", "q", "j", "a"]).split() == "q j a".split()
        """,
        "return self.cards[1:]",
    ),
    "class method": (
        '''
        class Span:
            def __init__(self, start, end):
                self.start = start
                self.end = end

            def __repr__(self):
                return f"Span({self.start!r}, {self.end})"

            @classmethod
            def at(cls, place):
                """
                >>> Span.at(7)
                Span(7, 7)
                >>> span = Span.at(31)
                >>> span.start, span.end
                (31, 31)
                """
        ''',
        "return cls(place, place)",
    ),
    "member's value": (
        """
        import enum

        class Level(enum.IntEnum):
            LOW = enum.auto()
            MIDDLE = enum.auto()
            HIGH = enum.auto()

            def label(self): ...

        assert Level.LOW.label() == "low"
        assert Level(3).label() == "high"
        assert Level["MIDDLE"].label() in [level.name.lower() for level in Level]
        """,
        "return self.name.lower()",
    ),
    "member as a result": (
        '''
        from enum import Enum

        class Suit(Enum):
            HEARTS = "<3"
            CLUBS = "c"
            SPADES = "s"

        def suit_named(name):
            """
            >>> suit_named("HEARTS")
            <Suit.HEARTS: '<3'>
            >>> print(suit_named("CLUBS"))
            Suit.CLUBS
            >>> suit_named("SPADES") is Suit.SPADES
            True
            """
        ''',
        "return Suit[name]",
    ),
    "imported": (
        '''
        from people import Person

        def names(people: list[Person]):
            """
            >>> from people import Team
            >>> names([Person("ada", 36), Person("bo", 7, Team.BLUE)])
            ['ada', 'bo']
            >>> names([Person(age=5, name="cy")])
            ['cy']
            """
        ''',
        ".name for ",
    ),
    "made through its module": (
        '''
        import people as folk

        def blue(name, age):
            """
            >>> blue("ada", 36)
            Person(name='ada', age=36, team=<Team.BLUE: 'b'>)
            >>> blue("bo", 7)
            Person(name='bo', age=7, team=<Team.BLUE: 'b'>)
            """
        ''',
        "return folk.Person(name, age, folk.Team.BLUE)",
    ),
    "known by an attribute": (
        """
        from people import Person

        def final(people): ...

        assert final([Person("ada", 36), Person("bo", 7), Person("cy", 9)]).name == "cy"
        assert final([Person("di", 50), Person("ed", 20)]).age == 20
        assert final([Person("flo", 1), Person("al", 2)]).name == "al"
        """,
        "return people[-1]",
    ),
    "checked, with a constant": (
        """
        from dataclasses import dataclass

        @dataclass(frozen=True)
        class Order:
            PREFIX = "No. "
            code: str

            def __post_init__(self):
                if len(self.code) != 3:
                    raise ValueError("a code has three letters")

            def label(self):
                return self.PREFIX + self.code

            def shouted(self): ...

        assert Order("abc").shouted() == "ABC"
        assert Order("xyz").shouted() == Order("XYZ").label()[4:]
        """,
        "return self.code.upper()",
    ),
    "async": (
        """
        import asyncio
        import unittest

        async def tail(xs): ...

        assert asyncio.run(tail([3, 1, 4])) == [1, 4]

        class TestTail(unittest.IsolatedAsyncioTestCase):
            async def test_it(self):
                self.assertEqual(await tail([9, 2, 6, 5]), [2, 6, 5])
        """,
        "return xs[1:]",
    ),
    "inner": (
        '''
        def report(rows):
            len = 0

            def width(cell):
                """
                >>> width("seventeen")
                9
                >>> width("a dozen or two")
                14
                """

            return [width(cell) + len for cell in rows]

        assert report(["ab"]) == [2]
        ''',
        "return builtins.len(cell)",
    ),
}

BOX = """
    class Box:
        def __init__(self, items):
            self.items = items

        def add(self, item):
            self.items.append(item)

        def empty(self):
            self.items = []

        def last(self): ...

    def test_plain():
        assert Box([3, 1, 4]).last() == 4
        assert Box([9, 2, 6, 5]).last() == 5

    def test_more():
        box = Box([7, 8])
    """
REFUSED = {
    "changed by a method": f"{BOX}    box.add(2); assert box.last() == 8",
    "emptied by a method": f"{BOX}    box.empty(); assert box.last() == 8",
    "changed from outside": f"{BOX}    box.items = [1]; assert box.last() == 8",
    "changed by the stub": f"{BOX}    assert box.last() == 8; assert box.items == [7]",
    "changed while it is made": BOX.replace("= items", "= items; items.sort()"),
    "handed on while it is made": BOX.replace("= items", "= items; self.id = register(self)"),
    "compared by identity": f"""{BOX}
    def boxed(items): ...
    assert boxed([1, 2]).items == [1, 2] and boxed([5]).items == [5]
    assert boxed([3]) == Box([3])
    """.replace("self): ...", "self): return 0"),
    "not awaited": """
        async def tail(xs): ...
        assert tail([3, 1, 4]) == [1, 4]
        assert tail([9, 2, 6, 5]) == [2, 6, 5]
        """,
    "a number is no member": """
        from enum import IntEnum
        class Level(IntEnum):
            LOW = 1
            HIGH = 2
        def same(x): ...
        assert same(17) == 17 and same(40) == 40
        assert same(1) is Level.LOW
        """,
    "imported only for type checkers": """
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            from people import Person

        def person(name, age):
            '''
            >>> person("ada", 36)
            Person(name='ada', age=36, team=<Team.RED: 'r'>)
            >>> person("bo", 7)
            Person(name='bo', age=7, team=<Team.RED: 'r'>)
            '''
        """,
}


def test_the_bodies_pass_the_real_tests(tmp_path):
    for number, (case, (text, expected)) in enumerate(FILLED.items()):
        path = f"test_{number}.py"
        files = project({path: text, "people.py": PEOPLE})
        filled = with_fixes(files, path)
        assert filled, (case, [finding.message for finding in findings(files, path)])
        assert expected in filled[path], case
        save(filled, tmp_path)
    result = run_pytest(tmp_path)
    assert result.returncode == 0, result.stdout


def test_a_class_that_only_the_tests_have():
    tests = f"""
        from shop import age_of
        {PEOPLE.replace(chr(10), chr(10) + "    ")}
        def test_it():
            assert age_of(Person("ada", 36)) == 36
            assert age_of(Person("bo", 71)) == 71
        """
    files = project({"shop.py": "def age_of(person): ...", "test_shop.py": tests})
    assert "return person.age" in with_fixes(files, "shop.py")["shop.py"]


@pytest.mark.parametrize("case", REFUSED)
def test_no_body_is_offered_that_would_fail(case):
    files = project({"m.py": REFUSED[case], "people.py": PEOPLE})
    codes = [finding.code for finding in findings(files, "m.py")]
    assert "no-body" in codes and "body-found" not in codes


def test_those_examples_alone_give_a_body():
    assert with_fixes(project({"m.py": BOX}), "m.py")
