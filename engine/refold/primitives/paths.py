"""Functions of the paths of files. None of them looks at a file."""

from typing import Any

from refold.primitives.primitive import Function, Inverse, Overload, Primitive, Python
from refold.terms.library_values import Path, PurePath, PurePosixPath, PureWindowsPath
from refold.terms.term import Head, Op


def _member(path: object, name: str) -> Any:
    if not isinstance(path, PurePath):
        raise TypeError
    return getattr(path, name)


def _constructor(call: str, summary: str, class_: Function, enumerated: bool) -> Primitive:
    return Primitive(
        call,
        summary,
        class_,
        Overload(
            "Str -> Path", enumerated=enumerated, inverse=Inverse(str) if enumerated else None
        ),
        python=Python(templates=(f"@pathlib.{class_.__name__}({{0}})",)),
    )


def _attribute(name: str, summary: str, gives: str = "Str") -> Primitive:
    return Primitive(
        f"path.{name}(path)",
        summary,
        lambda path: _member(path, name),
        Overload(f"Path -> {gives}"),
        python=Python(templates=(f"{{0.}}.{name}",)),
    )


def _method(name: str, argument: str, summary: str, signature: str) -> Primitive:
    """`argument` is empty if it takes none."""
    return Primitive(
        f"path.{name}(path, {argument})" if argument else f"path.{name}(path)",
        summary,
        lambda path, *args: _member(path, name)(*args),
        Overload(signature),
        python=Python(templates=(f"{{0.}}.{name}({'{1}' if argument else ''})",)),
    )


def _replacing(part: str, summary: str) -> Primitive:
    def replaced(path: object, new: str) -> object:
        return _member(path, f"with_{part}")(new)

    def needed(result: object, path: object) -> object:
        if replaced(path, new := _member(result, part)) != result:
            raise ValueError
        return new

    return Primitive(
        f"path.with_{part}(path, {part})",
        summary,
        replaced,
        Overload("Path, Str -> Path", inverse=Inverse(needed, unknown=1)),
        python=Python(templates=(f"{{0.}}.with_{part}({{1}})",)),
    )


def _below(path: PurePath, base: PurePath) -> str:
    return path.relative_to(base).as_posix()


PRIMITIVES = [
    _constructor("path.of(text)", "The path of a file or a directory", Path, enumerated=True),
    _constructor("path.posix(text)", "A path with slashes", PurePosixPath, enumerated=False),
    _constructor("path.windows(text)", "A path of Windows", PureWindowsPath, enumerated=False),
    _attribute("name", "The file name, or base name: its last part"),
    _attribute("stem", "The file name without its extension"),
    _attribute("suffix", "The extension of the file name, with its dot"),
    _attribute("suffixes", "All the extensions of the file name", "List[Str]"),
    _attribute("parent", "The directory or folder that it is in", "Path"),
    Primitive(
        "path.parts(path)",
        "Its components",
        lambda path: list(_member(path, "parts")),
        Overload("Path -> List[Str]"),
        python=Python(templates=("{0.}.parts",), is_lazy=True),
    ),
    _replacing("suffix", "With its extension changed"),
    _replacing("name", "With its file name replaced"),
    _replacing("stem", "Renamed, with the same extension"),
    _method("relative_to", "base", "Relative to a directory above it", "Path, Path -> Path"),
    _method("is_relative_to", "base", "Whether it is inside a directory", "Path, Path -> Bool"),
    _method("is_absolute", "", "Whether it is absolute", "Path -> Bool"),
    _method("as_posix", "", "As text, with forward slashes", "Path -> Str"),
]

OVERLOADS: dict[Head, list[Overload]] = {
    Op.DIV: [
        Overload("Path, Str -> Path", inverse=Inverse(_below, unknown=1)),
        Overload("Path, Path -> Path"),
    ],
    "sorted": [Overload("List[Path] -> List[Path]")],
    "str": [Overload("Path -> Str")],
}
"""What other primitives do with these values."""
