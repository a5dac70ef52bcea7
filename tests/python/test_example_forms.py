"""Further ways in which people write examples. Each gives a body that the real runners pass."""

from projects import findings, project, run_pytest, save, with_fixes

FILLED = {
    "rounded": '''
        def f(a, b):
            """
            >>> round(f(10, 3), 2)
            3.33
            >>> print(f"{f(22, 7):.3f}")
            3.143
            >>> f"{f(50, 9):.1f}"
            '5.6'
            """
        ''',
    "entries": '''
        def f(pairs):
            """
            >>> list(f([("b", 1), ("a", 2)]).items())
            [('b', 1), ('a', 2)]
            >>> dict(f([("k", 7)]))
            {'k': 7}
            """
        ''',
    "operators": """
        def f(n): ...
        assert f(1 << 4) == ~14 + -1
        assert f(+9) == -(72 >> 3)
        assert f({**{"a": 1}, "a": 30}["a"]) == -30
        """,
    "counter": """
        from collections import Counter
        def f(xs): ...
        assert f(["a", "b", "a"]) == Counter("aba")
        assert Counter({"x": 3, "y": 1}) == f(["x", "y", "x", "x"])
        """,
    "keys": """
        def f(xs): ...
        assert f(["ccc", "a", "bb"]) == max(["dd", "ccc"], key=len)
        assert f(["m", "zz", "k"]) == sorted("km", key=ord, reverse=True)[0]
        """,
    "functions as arguments": '''
        from math import isqrt
        from operator import neg

        def f(xs, fn=abs):
            """
            >>> def twice(n):
            ...     return 2 * n
            >>> f([3, 8], twice)
            [6, 16]
            >>> f([17, 50, 9], isqrt)
            [4, 7, 3]
            >>> f([-5, 2])
            [5, 2]
            >>> f([4], fn=neg)
            [-4]
            """
        ''',
    "a default that no example needs": '''
        from datetime import date

        def f(day=date.today()):
            """
            >>> f(date(2031, 3, 7))
            2031
            >>> f(date(1987, 12, 25))
            1987
            """
        ''',
    "an import first": """
        def f(xs):
            import math
            "What is left."
            ...
        assert f([3, 1, 4]) == [1, 4]
        assert f([9, 2, 6, 5]) == [2, 6, 5]
        """,
}


def test_the_bodies_pass_the_real_tests(tmp_path):
    for number, (case, text) in enumerate(FILLED.items()):
        path = f"test_{number}.py"
        files = project({path: text})
        filled = with_fixes(files, path)
        assert filled, (case, [finding.message for finding in findings(files, path)])
        save(filled, tmp_path)
    result = run_pytest(tmp_path)
    assert result.returncode == 0 and "4 passed" in result.stdout, result.stdout
