"""Makes the usual workloads for speed.py: python benchmarks/workloads.py FOLDER_OF_PDFS OUT"""

import itertools
import sys
from pathlib import Path

import cv2
import pymupdf
from PIL import Image

from netra_desktop.training.synth.pages import Paper, photograph
from netra_desktop.training.synth.sample import sample_paper

CARD = """010203040 (01)
គោត្តនាមនិងនាម: ចាន់ សុភា
CHAN SOPHEA
ថ្ងៃខែឆ្នាំកំណើត: ០៥.០១.១៩៩០ ភេទ: ស្រី
ទីកន្លែងកំណើត: ឃុំជប់តាត្រាវ ស្រុកអង្គរធំ ខេត្តសៀមរាប
សុពលភាព: ០២.០១.២០២០ ដល់ថ្ងៃ ០១.០១.២០៣០
ភិនភាគ: ប្រជ្រុយមួយនៅលើចិញ្ចើម
IDKHM0102030402<<<<<<<<<<<<<<<
9001055F3001019KHM<<<<<<<<<<<2
CHAN<<SOPHEA<<<<<<<<<<<<<<<<<<"""


def save_photo(paper, scale, path):
    Image.fromarray(photograph(cv2.resize(paper.image, None, fx=scale, fy=scale))).save(path, quality=88)
    path.with_suffix(".txt").write_text(paper.text, "utf-8")


if __name__ == "__main__":
    pdfs, out = map(Path, sys.argv[1:])
    out.mkdir(parents=True, exist_ok=True)
    card = Paper(1070, 680, (235, 242, 238))
    for row, text in enumerate(CARD.splitlines()):
        card.write(text, 60 if "<" in text else 280, 70 + 62 * row, 26 if "<" in text else 18)
    save_photo(card, 1, out / "id-photo.jpg")
    save_photo(sample_paper(), 1.85, out / "12-megapixels.jpg")
    sources = [pymupdf.open(each) for each in sorted(pdfs.glob("*.pdf"))]
    pages = [(source, number) for number in range(max(map(len, sources))) for source in sources if number < len(source)]
    for count in (30, 300):
        joined = pymupdf.open()
        for source, number in itertools.islice(itertools.cycle(pages), count):
            joined.insert_pdf(source, from_page=number, to_page=number)
        joined.save(out / f"{count}-pages.pdf")
