"""From bytes on a disk to clean text, whichever editor saved them."""

import codecs
import re
import unicodedata
from pathlib import Path

from webboard.files.faults import BadFile, Fault
from webboard.files.kinds import mistaken

MAX_BYTES = 2 * 1024 * 1024

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Controls but tab and newline, what XML and UTF-8 cannot hold, and invisible marks that come along with a paste.
_UNWANTED = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_PILE_OF_ACCENTS = re.compile(r"([^\x00-\u02ff]{64})(?=[^\x00-\u02ff])")


def clean(text: str) -> str:
    """The text with plain line ends, no control characters, and each accent joined to its letter."""
    text = _UNWANTED.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n")
    text = text.replace("\r", "\n").replace("\u2028", "\n").replace("\u2029", "\n")
    # Normalising sorts each run of accents in quadratic time, so long runs go in pieces.
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PILE_OF_ACCENTS.split(text))


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise BadFile(Fault(name, f"the file is larger than the limit of {MAX_BYTES // 1024**2} MB"))


def decode(data: bytes, name: str) -> str:
    """The clean text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252. Raises BadFile."""
    if cause := mistaken(data):
        raise BadFile(Fault(name, cause))
    check_size(len(data), name)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            cause = f"the file is damaged at byte {error.start}: it begins as {encoding.upper()} text and is not"
            raise BadFile(Fault(name, cause)) from None
        text = data.decode("cp1252", errors="ignore")  # the five bytes that it lacks are control characters
    if "\0" in text.rstrip("\0"):
        cause = "this is not a text file, as scenarios, boards, lessons and orders are, or it is damaged here"
        raise BadFile(Fault(name, cause, line=text.count("\n", 0, text.index("\0")) + 1))
    return clean(text)


def read_text(path: Path, name: str = "") -> str:
    """Messages call it `name`, or else by its path. Raises BadFile."""
    name = name or str(path)
    try:
        if path.is_dir():
            raise BadFile(Fault(name, "this is a folder, not a file"))
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):  # ValueError: no file can have that name
        raise BadFile(Fault(name, "there is no such file")) from None
    except OSError as error:
        raise BadFile(Fault(name, f"the file cannot be read: {error.strerror}")) from None
    return decode(data, name)


def _encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without its mark: in Latin text, every other byte is zero.
    even, odd = data[0:200:2], data[1:200:2]
    for letters, zeros, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 > letters.count(0):
            return encoding
    return None
