"""The loaded models, and the threads that share them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from netra_desktop.detection.detector import DetectorChoice, open_detector
from netra_desktop.errors import NetraError
from netra_desktop.models.download import Progress
from netra_desktop.models.registry import find_model
from netra_desktop.pipeline.capacity import cores, pages_at_once
from netra_desktop.pipeline.page import PageReader
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.recognition.opening import open_handwriting, open_recogniser
from netra_desktop.runtime.engine import Engine


class ReadingPool:
    """The reader and its threads. With a small `most_pages`, fewer are read at once and each has more cores."""

    def __init__(
        self,
        model: ModelChoice,
        detector: DetectorChoice,
        most_pages: int | None = None,
        progress: Progress | None = None,
        without_netra: Callable[[NetraError], None] = lambda _: None,
    ) -> None:
        self.width = min(pages_at_once(), most_pages or pages_at_once())
        threads = cores() // self.width
        self.engine = Engine(model.device, threads)
        found = open_detector(detector, self.engine)
        recogniser = open_recogniser(model, self.engine, progress, without_netra)
        self.reader = PageReader(found, recogniser, open_handwriting(self.engine, find_model(model.model)))
        self.threads = ThreadPoolExecutor(self.width)
