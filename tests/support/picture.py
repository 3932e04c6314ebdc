"""Just enough of an image for tests to make sprites and read screenshots, with nothing to install."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

Colour = tuple[int, int, int]


def predicted(method: int, left: int, above: int, corner: int) -> int:
    if method < 4:
        return (0, left, above, (left + above) // 2)[method]
    return min((left, above, corner), key=lambda value: abs(left + above - corner - value))


@dataclass
class Picture:
    width: int
    height: int
    rgb: bytes

    def at(self, x: int, y: int) -> Colour:
        start = 3 * (y * self.width + x)
        return tuple(self.rgb[start:start + 3])

    def row(self, y: int) -> list[Colour]:
        return [self.at(x, y) for x in range(self.width)]

    def png(self) -> bytes:
        stride = 3 * self.width
        rows = b"".join(b"\0" + self.rgb[start:start + stride] for start in range(0, len(self.rgb), stride))
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0)
        chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)

    @staticmethod
    def of_screenshot(file: Path) -> "Picture":
        """Reads a PNG as --screenshot writes it: 8-bit RGBA in one chunk."""
        data = file.read_bytes()
        width, height = struct.unpack(">II", data[16:24])
        rows = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4:])
        rgba, above = bytearray(), bytearray(4 + 4 * width)
        for start in range(0, len(rows), 1 + 4 * width):
            row = bytearray(4) + rows[start + 1:start + 1 + 4 * width]
            for index in range(4, len(row)):
                row[index] = (row[index] + predicted(rows[start], row[index - 4], above[index], above[index - 4])) % 256
            rgba, above = rgba + row[4:], row
        del rgba[3::4]
        return Picture(width, height, bytes(rgba))
