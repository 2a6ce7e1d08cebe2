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

from netra_desktop.errors import NetraError
from netra_desktop.intake.limits import WORKING_PIXELS, refuse_by_pages, refuse_by_pixels
from netra_desktop.intake.source import SourcePage
from netra_desktop.intake.warp import has_colour, resized_to, to_grey

FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "GIF", "WEBP", "HEIF")

pi_heif.register_heif_opener()
# We refuse by our own limit, with our own words.
Image.MAX_IMAGE_PIXELS = None


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError:
        raise NetraError("It is not a PDF or a picture, whatever its name says, or its start is damaged.") from None
    except (OSError, SyntaxError, ValueError, TypeError, EOFError, RuntimeError, UserWarning) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise NetraError("The picture is damaged or cut short. Copy or scan it again.") from None


def _flatten(image: Image.Image) -> Image.Image:
    """Grey or RGB, on white paper."""
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image, np.float32)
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
        with _decoding():
            self.image = Image.open(path, formats=FORMATS)
        try:
            with _decoding():
                self._frames = self._page_frames()
            self._path, self.page_count = path, len(self._frames)
        except NetraError:
            self.close()
            raise

    def _page_frames(self) -> list[int]:
        """Only a TIFF has pages: other formats' further frames are animation, depth maps or previews."""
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

    def _square_pixel_size(self) -> tuple[int, int]:
        width, height = self.image.size
        across, down = (float(each) for each in self.image.info.get("dpi", (1, 1)))
        # Fax lines are up to four times as tall as its dots are wide. Other odd ratios are mistakes in the header.
        if down > 0 and 1.1 < across / down <= 4.2:
            height = round(height * across / down)
        elif across > 0 and 1.1 < down / across <= 4.2:
            width = round(width * down / across)
        return width, height

    def render(self, index: int) -> SourcePage:
        with _decoding():
            if self.image.format == "TIFF":
                self.image.seek(self._frames[index])
            else:
                # Decoding changes the open image's size and tags.
                self.image.close()
                self.image = Image.open(self._path, formats=FORMATS)
            width, height = self._square_pixel_size()
            shrink = max(1, math.sqrt(width * height / WORKING_PIXELS))
            self.image.draft(None, (round(width / shrink), round(height / shrink)))
            # A TIFF reports its size with the turn already applied.
            sideways = self.image.format != "TIFF" and self.image.getexif().get(ExifTags.Base.Orientation) in range(
                5, 9
            )
            if sideways:
                width, height = height, width
            ImageOps.exif_transpose(self.image, in_place=True)
            working = max(1, round(width / shrink)), max(1, round(height / shrink))
            pixels = np.asarray(_flatten(self.image))
            pixels = pixels if pixels.ndim == 3 and has_colour(pixels) else to_grey(pixels)
            return SourcePage(pixels if pixels.shape[1::-1] == working else resized_to(pixels, working), width, height)

    def close(self) -> None:
        self.image.close()
