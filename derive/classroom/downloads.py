"""A folder or a zip of submissions. Nothing is unpacked: each file is read into memory when it is due."""

import io
import os
import re
import stat
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo, is_zipfile

from derive import limits
from derive.classroom import texts
from derive.classroom.forms import read_form
from derive.classroom.submissions import Handed, HandIn, Writing
from derive.errors import DeriveError, phrase, within
from derive.exams.students import Student
from derive.reading.encodings import decode
from derive.reading.files import read_bytes

_LITTER = re.compile(r"(?i)__MACOSX|desktop\.ini|thumbs\.db|~\$.*|\.(?!\.$).+")
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_[a-z]+(?:_|$)")
_CANVAS = re.compile(
    r"(?P<name>[^_\sA-Z\d]*)_(?P<late>(?i:late)_)?(?P<number>\d+)_(?:\d+_.|(?:text|link)\.html$)"
)
_UTF8, _ENCRYPTED = 0x800, 0x1  # flags of a zip's member


class Stored(NamedTuple):
    path: tuple[str, ...]
    content: Callable[[], bytes]


def read_hand_in(name: str, others: Sequence[Path] = ()) -> HandIn:
    """`others` are the command's other inputs, which may lie in the same folder."""
    with within(name):
        entries = _entries(Path(name), {path.resolve() for path in others})
        found = read_form(read_bytes(name)) if entries is None else _of_files(entries)
        if not found.handed:
            raise DeriveError("no_students")
        return found


def _entries(path: Path, others: set[Path]) -> list[Stored] | None:
    """None for a table."""
    if path.is_dir():
        return list(_in_folder(path, others))
    if not path.is_file() or not (path.suffix.lower() == ".zip" or is_zipfile(path)):
        return None
    members = _members(archive := _opened(path, os.getpid()))
    if "[Content_Types].xml" in archive.namelist():
        return None
    return [Stored(_parts(n), partial(_from_disk, path, k)) for k, n in members]


def _of_files(entries: Sequence[Stored]) -> HandIn:
    kept = [each for each in entries if not any(map(_LITTER.fullmatch, each.path))]
    if len(kept) == 1 and kept[0].path[-1].lower().endswith(
        (".csv", ".xlsx")
    ):  # as Google zips a form
        return read_form(kept[0].content())
    litter = ["/".join(each.path) for each in entries if any(map(_LITTER.fullmatch, each.path))]
    notes = [phrase("files_passed", count=len(litter), files=", ".join(litter[:10]))] * bool(litter)
    return HandIn(
        [
            _handed(each)
            for entry in sorted(kept, key=lambda e: e.path)
            for each in _opened_up(entry)
        ],
        notes,
    )


def _in_folder(folder: Path, others: set[Path]) -> Iterator[Stored]:
    root = folder.resolve()
    for path in folder.rglob("*"):
        if (path.is_symlink() or not path.is_dir()) and not others & {
            path.resolve(),
            *path.resolve().parents,
        } - {root, *root.parents}:
            is_inside = path.resolve().is_relative_to(root) and path.is_file()
            read = (
                partial(read_bytes, str(path))
                if is_inside
                else partial(_raise, DeriveError("leaves_folder"))
            )
            yield Stored(tuple(map(_printable, path.relative_to(folder).parts)), read)


def _printable(name: str) -> str:
    """A name that was unzipped in another encoding."""
    try:
        return name if name.isprintable() else decode(os.fsencode(name))
    except DeriveError:
        return name.encode(errors="replace").decode()


@lru_cache(maxsize=1)
def _opened(path: Path, process: int) -> ZipFile:
    """Once for each process, since forked ones would share one place in the file."""
    return _zip(path)


def _zip(source: Path | io.BytesIO) -> ZipFile:
    try:
        return ZipFile(source)
    except Exception:  # a damaged one can fail in many ways
        raise DeriveError("bad_zip") from None


def _members(archive: ZipFile) -> list[tuple[int, str]]:
    """The place and the name of each file."""
    files = [(k, each) for k, each in enumerate(archive.infolist()) if not each.is_dir()]
    limits.ZIP_FILES.check(len(files))
    limits.ZIP_BYTES.check(sum(each.file_size for _, each in files))
    if files and all(each.flag_bits & _ENCRYPTED for _, each in files):
        raise DeriveError("encrypted_zip")
    # A zip does not say what encoding its older names are in, and one name is too little to go by.
    older = {k: each.filename.encode("cp437") for k, each in files if not each.flag_bits & _UTF8}
    try:
        names = dict(zip(older, decode(b"\n".join(older.values())).split("\n"), strict=True))
    except (DeriveError, ValueError):
        names = {}
    return [(k, names.get(k, each.filename)) for k, each in files]


def _parts(name: str) -> tuple[str, ...]:
    return PurePosixPath(name.replace("\\", "/")).parts or (name,)


def _from_disk(path: Path, k: int) -> bytes:
    return _content(_opened(path, os.getpid()), k)


def _content(archive: ZipFile, k: int) -> bytes:
    member: ZipInfo = archive.infolist()[k]
    path = _parts(member.filename)
    if (
        ".." in path
        or re.fullmatch("/+|[A-Za-z]:", path[0])
        or stat.S_ISLNK(member.external_attr >> 16)
    ):
        raise DeriveError("leaves_folder")
    if member.flag_bits & _ENCRYPTED:
        raise DeriveError("encrypted_zip")
    limits.HANDED_BYTES.check(member.file_size)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except Exception:
        raise DeriveError("bad_zip") from None


def _opened_up(entry: Stored) -> list[Stored]:
    """A student's own zip stands for the files in it, but a zip in that does not."""
    if not entry.path[-1].lower().endswith(".zip"):
        return [entry]
    try:
        limits.HANDED_FILES.check(len(members := _members(_zip(io.BytesIO(entry.content())))))
    except DeriveError as error:
        return [Stored(entry.path, partial(_raise, error))]
    inside = (Stored((*entry.path, *_parts(n)), partial(_from_entry, entry, k)) for k, n in members)
    return [each for each in inside if not any(map(_LITTER.fullmatch, each.path))] or [entry]


def _from_entry(entry: Stored, k: int) -> bytes:
    return _content(_zip(io.BytesIO(entry.content())), k)


def _raise(error: DeriveError) -> bytes:
    raise error


def _handed(entry: Stored) -> Handed:
    name = "".join(c if c.isprintable() else " " for c in "/".join(entry.path))
    read = partial(_read, entry)
    for part in entry.path:
        if moodle := _MOODLE.match(part):
            return Handed(name, read, Student("", moodle["name"], participant=moodle["number"]))
        if canvas := _CANVAS.match(part):
            sender = Student("", canvas["name"], canvas=canvas["number"])
            return Handed(name, read, sender, is_late=bool(canvas["late"]))
    *folders, last = entry.path
    labels = [*(each.removesuffix(".zip") for each in folders), PurePosixPath(last).stem]
    return Handed(name, read, labels=labels)


def _read(entry: Stored) -> Writing:
    if entry.path[-1].endswith("_link.html"):
        raise DeriveError("only_a_link")
    return texts.piece_of(entry.content(), PurePosixPath(entry.path[-1]).suffix.lower())
