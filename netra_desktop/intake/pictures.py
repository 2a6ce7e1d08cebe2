"""Photos, scans and faxes."""

import itertools
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pi_heif
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from netra_desktop.errors import NetraError, damaged_page
from netra_desktop.imaging.warp import has_colour, resized_to, to_grey
from netra_desktop.intake.limits import WORKING_PIXELS, refuse_by_pages, refuse_by_pixels
from netra_desktop.intake.source import SourcePage

FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "GIF", "WEBP", "HEIF")
_PHOTOMETRIC = ExifTags.Base.PhotometricInterpretation

pi_heif.register_heif_opener()


@contextmanager
def _decoding(damaged: NetraError | None = None) -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        # Only in a program that uses the API, and has kept Pillow's own limit.
        raise NetraError("The picture has more pixels than this program allows.") from None
    except UnidentifiedImageError:
        raise NetraError("It is not a PDF or a picture, whatever its name says, or its start is damaged.") from None
    except (OSError, SyntaxError, ValueError, TypeError, EOFError, RuntimeError, UserWarning) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise damaged or NetraError("The picture is damaged or cut short. Copy or scan it again.") from None


def _flatten(image: Image.Image, *, white_is_zero: bool) -> Image.Image:
    """Grey or RGB, on white paper."""
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image, np.float32)
        if white_is_zero:
            # Pillow turns only the narrower depths round.
            values = (values.max() if image.mode == "F" else 65535) - values
        return Image.fromarray((values.clip(0) * (255 / max(float(values.max()), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        layered = image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(layered, mask=layered)
        return paper
    return image if image.mode in {"L", "RGB"} else image.convert("L" if image.mode == "1" else "RGB")


class PictureFile:
    signed = False

    def __init__(self, path: Path) -> None:
        self._last_drawn: int | None = None
        # Given a path, Pillow maps an uncompressed TIFF into memory, and garbles it if it is turned.
        self._file = path.open("rb")
        try:
            with _decoding():
                self.image = Image.open(self._file, formats=FORMATS)
                self._frames = self._page_frames()
        except BaseException:
            self.close()
            raise
        self.page_count = len(self._frames)

    def _page_frames(self) -> list[int]:
        """The frames that are pages. Only a TIFF has several: others' are animation, depth maps or previews."""
        refuse_by_pixels(*self.image.size)
        if self.image.format != "TIFF":
            return [0]
        frames: list[int] = []
        with warnings.catch_warnings():
            # Pillow only warns when the list of pages breaks off.
            warnings.filterwarnings("error", "(Corrupt EXIF|Truncated File|Possibly corrupt)")
            for frame in itertools.count():
                try:
                    self.image.seek(frame)
                except EOFError:
                    break
                refuse_by_pages(frame + 1)
                refuse_by_pixels(*self.image.size)
                if not self.image.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1:
                    frames.append(frame)
        return frames or [0]

    def _is_sideways(self) -> bool:
        return self.image.getexif().get(ExifTags.Base.Orientation) in range(5, 9)

    def _square_pixel_size(self) -> tuple[int, int]:
        width, height = self.image.size
        across, down = (float(each) for each in self.image.info.get("dpi", (1, 1)))
        # A TIFF reports its size with the turn already applied, but its resolution as it is stored.
        if self.image.format == "TIFF" and self._is_sideways():
            across, down = down, across
        # Fax lines are up to four times as tall as its dots are wide. Other odd ratios are mistakes in the header.
        if down > 0 and 1.1 < across / down <= 4.2:
            height = round(height * across / down)
        elif across > 0 and 1.1 < down / across <= 4.2:
            width = round(width * down / across)
        return width, height

    def render(self, index: int) -> SourcePage:
        with _decoding(damaged_page(index) if self.page_count > 1 else None):
            # Decoding changes the open image's size and tags, so only a TIFF's other pages can use it again.
            if self.image.format != "TIFF" or index == self._last_drawn:
                self.image = Image.open(self._file, formats=FORMATS)
            self._last_drawn = index
            if self.image.format == "TIFF":
                self.image.seek(self._frames[index])
            white_is_zero = self.image.format == "TIFF" and not self.image.getexif().get(_PHOTOMETRIC, 1)
            width, height = self._square_pixel_size()
            shrink = max(1, math.sqrt(width * height / WORKING_PIXELS))
            self.image.draft(None, (round(width / shrink), round(height / shrink)))
            if self.image.format != "TIFF" and self._is_sideways():
                width, height = height, width
            ImageOps.exif_transpose(self.image, in_place=True)
            working = max(1, round(width / shrink)), max(1, round(height / shrink))
            pixels = np.asarray(_flatten(self.image, white_is_zero=white_is_zero))
            pixels = pixels if pixels.ndim == 3 and has_colour(pixels) else to_grey(pixels)
            return SourcePage(pixels if pixels.shape[1::-1] == working else resized_to(pixels, working), width, height)

    def close(self) -> None:
        self._file.close()
