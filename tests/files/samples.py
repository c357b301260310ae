"""Files that people bring by mistake, each with what it should be called."""

import gzip

from tests.vasl.archives import zipped

GAME = gzip.compress(b'{"webboard":"game","format":1}')
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
DOCX = zipped({"[Content_Types].xml": b"<a/>", "word/document.xml": b"<a/>"})
MISTAKES = {
    "night.vsav": (zipped({"savedGame": b"!VCSK", "moduledata": b"", "savedata": b""}), "a game saved by VASL"),
    "vasl.vmod": (zipped({"buildFile.xml": b"<a/>", "moduledata": b""}), "a VASSAL module"),
    "card.docx": (DOCX, "a word processor's document"),
    "card.rtf": (b"{\\rtf1\\ansi turns = 5}", "a word processor's document"),
    "forces.xlsx": (zipped({"xl/workbook.xml": b"<a/>"}), "a spreadsheet"),
    "card.odt": (zipped({"mimetype": b"", "content.xml": b"<a/>"}), "an office document"),
    "board.zip": (zipped({"b/": b"", "b/bd17": b"PK", "__MACOSX/b/._bd17": b""}), 'zip archive of "bd17"; unpack'),
    "save.zip": (zipped({"night.webboard": GAME}), 'a zip archive of "night.webboard"; unpack'),
    "many.zip": (zipped(dict.fromkeys("abcde", b"")), 'of "a", "b", "c" and 2 more; unpack'),
    "empty.zip": (zipped({}), "an empty zip archive"),
    "cards.tar.gz": (gzip.compress(bytes(512)), "a compressed archive; unpack"),
    "cards.7z": (b"7z\xbc\xaf\x27\x1c\0\4", "a compressed archive; unpack"),
    "card.png": (PNG, "a picture"),
    "photo.jpg": (b"\xff\xd8\xff\xe0\0\x10JFIF" + bytes(3_000_000), "a picture"),
    "photo.heic": (b"\0\0\0\x18ftypheic\0\0\0\0", "a picture"),
    "map.svg": (b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', "a picture"),
    "card.pdf": (b"%PDF-1.7\n", "a PDF"),
    "page.toml": (b"\n\n<!DOCTYPE html>\n<html>", "a web page"),
}
