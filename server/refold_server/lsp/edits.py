"""Whether an edit may go to the editor: only for the present texts, and only once."""

import os
import posixpath
from collections.abc import Iterable, Sequence
from pathlib import Path

from refold.analysis.finding import Fix, apply_edits
from refold.languages.source import Sources
from refold_server.files import encoded, has_coding_line
from refold_server.folders import leads_out, real
from refold_server.lsp.documents import Documents, Revision


class Edits:
    """Vets the fixes that go to the editor. Each has a path, and comes with its texts."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._replaced: dict[str, str] = {}
        """The texts that edits were sent for, until the editor tells of their change."""

    def outdated(self, paths: Iterable[str], texts: Sources) -> list[str]:
        """Those of the paths whose present text is not the one in `texts`."""
        present = self._documents.snapshot()
        return [path for path in paths if present.get(path) != texts.get(path)]

    def obstacle(self, fixes: Sequence[Fix], texts: Sources, origin: Revision) -> str | None:
        """Why fixes that the document `origin` offers must not be applied, if so."""
        open_paths = {revision.path for revision in self._documents.revisions}
        for fix in fixes:
            path = _path_of(fix)
            if path == origin.path:  # two documents can have one path
                is_outdated = not self._documents.is_unedited(origin)
            else:
                is_outdated = bool(self.outdated([path], texts))
            if is_outdated:
                reason: str | None = "it has changed meanwhile"
            elif path in open_paths:
                reason = _not_encodable(fix, texts)
            else:
                reason = self._unsafe_closed(fix) or _not_encodable(fix, texts)
            if reason:
                return f"{posixpath.basename(path)} cannot be edited: {reason}"
        return None

    def without_twins(self, fixes: Sequence[Fix]) -> list[Fix]:
        """The fixes, with one for a file that links give several names, or one for each buffer."""
        open_paths = {revision.path for revision in self._documents.revisions}
        kept = [fix for fix in fixes if fix.path in open_paths]
        files = {real(Path(_path_of(fix))) for fix in kept if _is_file(fix)}
        for fix in sorted(fixes, key=lambda fix: Path(_path_of(fix)).is_symlink()):
            if fix.path in open_paths:
                continue
            file = real(Path(_path_of(fix)))
            if file not in files:
                files.add(file)
                kept.append(fix)
        return kept

    def claim(self, fixes: Sequence[Fix], texts: Sources) -> bool:
        """Notes that fixes are being sent. False if an edit for one of these texts already was."""
        olds = {path: texts.get(path, "") for path in map(_path_of, fixes)}
        if any(self._replaced.get(path) == text for path, text in olds.items()):
            return False
        self._replaced.update(olds)
        return True

    def release(self, path: str) -> None:
        """Ends the claim on a file: its edit has failed, or its buffer has changed or closed."""
        self._replaced.pop(path, None)

    def changed_on_disk(self, path: str) -> None:
        """Ends the claim on a changed file. One that is only created has yet to get its edit."""
        if path not in self._replaced:
            return
        if self._documents.snapshot().get(path, "") != self._replaced[path]:
            self.release(path)

    def _unsafe_closed(self, fix: Fix) -> str | None:
        """Why a file that is not open must not be edited, if so."""
        path = _path_of(fix)
        file = Path(path)
        if leads_out(file, Path(self._documents.workspace.root_of(path) or file.parent)):
            return "it is reached by a link that leads out of the folder; open it first"
        if fix.creates:
            return "the name is taken" if os.path.lexists(file) else None
        try:
            file.read_bytes().decode()
        except UnicodeDecodeError:
            return "it is not UTF-8, so the editor could damage it; open it first"
        except OSError as error:
            return error.strerror
        return None


def _not_encodable(fix: Fix, texts: Sources) -> str | None:
    """Why the encoding that a file declares cannot hold its new text, if it cannot."""
    path = _path_of(fix)
    if not has_coding_line(path) or all(edit.text.isascii() for edit in fix.edits):
        return None
    text = texts.get(path, "")
    try:
        encoded(apply_edits(text, fix.edits), path, like=text.encode("ascii", "replace"))
    except ValueError as error:
        return str(error)
    return None


def _is_file(fix: Fix) -> bool:
    return os.access(_path_of(fix), os.F_OK)


def _path_of(fix: Fix) -> str:
    assert fix.path is not None
    return fix.path
