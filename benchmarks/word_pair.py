"""Draws an invented sub-decree, reads it, and puts LibreOffice's rendering of its Word file beside it.

python benchmarks/word_pair.py docs/images/word.png
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import pymupdf
from PIL import Image

import netra_desktop
from netra_desktop.training.synth.pages import Paper, bundled_font

LEFT, MIDDLE, PITCH, SHOWN = 130, 620, 50, (620, 877)
ARTICLES = {
    "មាត្រា ១.-": [
        (60, "អនុក្រឹត្យនេះមានគោលបំណងថែរក្សាឯកសារអត្រានុកូលដ្ឋាន និងលើកកម្ពស់ការផ្តល់សេវាជូន"),
        (0, "ប្រជាពលរដ្ឋឱ្យបានឆាប់រហ័ស ត្រឹមត្រូវ និងមានតម្លាភាព នៅតាមឃុំ សង្កាត់ ទាំងអស់ក្នុងព្រះរាជា-"),
        (0, "ណាចក្រកម្ពុជា ។"),
    ],
    "មាត្រា ២.-": [(60, "ឯកសារដែលត្រូវថែរក្សារួមមាន ៖"), (120, "- សៀវភៅកំណើត"), (120, "- សៀវភៅអាពាហ៍ពិពាហ៍")],
}
TABLE = (("ប្រភេទឯកសារ", "ចំនួនសៀវភៅ", "ចំនួនទំព័រ"), ("កំណើត", "១២០", "២៤ ០០០"), ("អាពាហ៍ពិពាហ៍", "៤៥", "៩ ០០០"))


def sub_decree() -> Paper:
    paper, moul, text = Paper(colour=(250, 249, 244)), bundled_font("Moul"), bundled_font("Battambang")
    paper.write("ឆ្នាំទី ៥ លេខ ៤៣", LEFT, 80, 15, text)
    paper.write("រាជកិច្ច ទំព័រ ១២៣", 940, 80, 15, text)
    paper.grid([LEFT, 1110], [100])
    for words, x, y in (("ព្រះរាជាណាចក្រកម្ពុជា", 920, 180), ("ជាតិ សាសនា ព្រះមហាក្សត្រ", 920, 232), ("ក្រសួងគំរូ", 240, 200)):
        paper.write(words, x, y, 17, moul, centred=True)
    paper.write("លេខ ០៤៥ អនក្រ.បក", 240, 252, 17, text, centred=True)
    for words, y, size in (
        ("អនុក្រឹត្យ", 350, 26),
        ("ស្តីពីការថែរក្សាឯកសារ", 420, 26),
        ("ជំពូកទី ១", 520, 17),
        ("បទប្បញ្ញត្តិទូទៅ", 570, 17),
    ):
        paper.write(words, MIDDLE, y, size, moul, centred=True)
    y = 590
    for label, rows in ARTICLES.items():
        paper.write(label, LEFT, y := y + PITCH + 10, 17, moul)
        for indent, words in rows:
            paper.write(words, LEFT + indent, y := y + PITCH, 17, text)
    paper.grid([LEFT, 500, 805, 1110], [1050, 1110, 1170, 1230])
    for row, cells in enumerate(TABLE):
        for x, words in zip((315, 652, 957), cells, strict=True):
            paper.write(words, x, 1088 + 60 * row, 17, text if row else moul, centred=True)
    paper.write("រាជធានីភ្នំពេញ ថ្ងៃទី២០ ខែមីនា ឆ្នាំ២០២០", 870, 1320, 17, text, centred=True)
    paper.write("រដ្ឋមន្ត្រី", 870, 1370, 17, moul, centred=True)
    paper.write("សុខ វិបុល", 870, 1600, 17, moul, centred=True)
    paper.seal(820, 1470, 95)
    for row, words in enumerate(("កន្លែងទទួល ៖", "- គ្រប់ក្រសួង ស្ថាប័ន", "- ឯកសារ កាលប្បវត្តិ")):
        paper.write(words, LEFT, 1450 + 40 * row, 13, text)
    return paper


if __name__ == "__main__":
    scan, pair = Image.fromarray(sub_decree().image), Image.new("RGB", (2 * SHOWN[0] + 12, SHOWN[1]), "grey")
    with tempfile.TemporaryDirectory() as folder:
        scan.save(Path(folder, "scan.png"))
        word = netra_desktop.ocr(Path(folder, "scan.png")).export(Path(folder, "scan.docx"))
        subprocess.run(["soffice", "--headless", "--convert-to", "pdf", "--outdir", folder, word], check=True)
        with pymupdf.open(word.with_suffix(".pdf")) as pdf:
            copy = pdf[0].get_pixmap(dpi=150).pil_image()
    for at, image in enumerate((scan, copy)):
        pair.paste(image.resize(SHOWN, Image.Resampling.LANCZOS), (at * (SHOWN[0] + 12), 0))
    pair.quantize(64).save(sys.argv[1], optimize=True)
