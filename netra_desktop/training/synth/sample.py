"""The sample page: a birth certificate whose every detail is invented."""

import cv2

from netra_desktop.training.synth.pages import Paper, bundled_font

_ROWS = (
    ("នាមត្រកូល", "សុខ"),
    ("នាមខ្លួនទារក", "សុភា"),
    ("ភេទ", "ស្រី"),
    ("ជាអក្សរឡាតាំង", "SOK SOPHEA"),
    ("សញ្ជាតិ", "ខ្មែរ"),
    ("ថ្ងៃ ខែ ឆ្នាំកំណើត", "ថ្ងៃទី០៥ ខែមីនា ឆ្នាំ២០២០"),
    ("ទីកន្លែងកំណើត", "ឃុំជប់តាត្រាវ ស្រុកអង្គរធំ ខេត្តសៀមរាប"),
    ("ទីលំនៅ", "ឃុំជប់តាត្រាវ ស្រុកអង្គរធំ ខេត្តសៀមរាប"),
)


def sample_paper() -> Paper:
    paper, heading, text = Paper(1240, 1560, (253, 251, 244)), bundled_font("Moul"), bundled_font("Siemreap")
    paper.write("ព្រះរាជាណាចក្រកម្ពុជា", 620, 110, 22, heading, centred=True)
    paper.write("ជាតិ សាសនា ព្រះមហាក្សត្រ", 620, 172, 19, heading, centred=True)
    paper.write("លេខ ០០៤៥", 110, 260, font=text)
    paper.write("សំបុត្រកំណើត", 620, 350, 30, heading, centred=True)
    paper.grid([100, 400, 1140], list(range(410, 410 + 68 * len(_ROWS) + 1, 68)))
    for row, (label, value) in enumerate(_ROWS):
        paper.write(label, 122, 453 + 68 * row, font=text)
        paper.write(value, 424, 453 + 68 * row, font=None if value.isascii() else text)
    paper.grid([100, 400, 770, 1140], [1000, 1068, 1136])
    for baseline, cells in ((1043, ("អំពីឪពុកម្តាយ", "ឪពុក", "ម្តាយ")), (1111, ("ឈ្មោះ", "សុខ វិបុល", "ចាន់ ស្រីមុំ"))):
        for x, cell in zip((122, 424, 794), cells, strict=True):
            paper.write(cell, x, baseline, font=text)
    paper.write("ធ្វើនៅសៀមរាប ថ្ងៃទី២០ ខែមីនា ឆ្នាំ២០២០", 880, 1230, font=text, centred=True)
    paper.write("មន្ត្រីអត្រានុកូលដ្ឋាន", 880, 1296, 18, heading, centred=True)
    paper.seal(800, 1365, 100)
    paper.write("SPECIMEN: all details are invented", 110, 1500, 15)
    return paper


def sample_png() -> bytes:
    return cv2.imencode(".png", sample_paper().image[..., ::-1])[1].tobytes()
