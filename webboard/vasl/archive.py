"""Opens an archive, a zip, and takes out the two files that matter."""

import io
import struct
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import NamedTuple

MAX_ARCHIVE = 20 * 1024**2
MAX_UNPACKED = 32 * 1024**2  # of the terrain data: twelve boards take 28 MB
MAX_METADATA = 1024**2
MAX_MEMBERS = 5000

_ENTRY = b"PK\x01\x02"
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, OverflowError, RuntimeError)


class Refused(Exception):
    """Why an archive cannot be imported."""


class Contents(NamedTuple):
    terrain: bytes  # LOSData
    metadata: bytes  # BoardMetadata.xml, or nothing


def contents(data: bytes) -> Contents:
    """Raises Refused."""
    if len(data) > MAX_ARCHIVE:
        raise Refused(f"the archive is larger than the limit of {MAX_ARCHIVE // 1024**2} MB")
    if data.count(_ENTRY) > MAX_MEMBERS:  # counted first, since zipfile would list them all
        raise Refused(f"the archive holds more than the limit of {MAX_MEMBERS} files")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            found = _named(archive, "losdata")
            if not found:
                raise Refused(
                    "the archive has no terrain data (LOSData), so it cannot be imported;"
                    " a later version of the board may have it"
                )
            if len(found) > 1:
                raise Refused(f"the archive holds {len(found)} boards: import one at a time")
            folder = _path(found[0]).parent
            beside = [one for one in _named(archive, "boardmetadata.xml") if _path(one).parent == folder]
            metadata = _unpacked(archive, beside[0], MAX_METADATA) if beside else b""
            return Contents(_unpacked(archive, found[0], MAX_UNPACKED), metadata)
    except _DAMAGE:
        cause = (
            "the archive is damaged" if data.startswith(b"PK") else "this is not a VASL board, which is a zip archive"
        )
        raise Refused(cause) from None


def _path(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def _named(archive: zipfile.ZipFile, name: str) -> list[zipfile.ZipInfo]:
    """The files of that name that lie least deep: a folder may hold the board, or an old copy of it."""
    found = [one for one in archive.infolist() if _path(one).name.lower() == name and not one.is_dir()]
    depth = min((len(_path(one).parts) for one in found), default=0)
    return [one for one in found if len(_path(one).parts) == depth]


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo, limit: int) -> bytes:
    name = _path(member).name
    if member.flag_bits & 1:
        raise Refused(f"{name} is locked with a password")
    # zipfile cannot bound what the other methods unpack to, and VASL reads none of them.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused(f"{name} is packed by an unusual method; zip it again with the usual one, deflate")
    if member.file_size > limit:
        raise Refused(f"{name} unpacks to more than the limit of {limit // 1024**2} MB")
    with archive.open(member) as file:
        return file.read(limit + 1)
