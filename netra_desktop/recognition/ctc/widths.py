"""Reads handwriting at three widths. Hands differ far more in width than type does, and each width errs differently."""

from collections.abc import Sequence

from netra_desktop.document.images import Grey
from netra_desktop.document.model import Reading
from netra_desktop.recognition.ctc.fusion import Draft
from netra_desktop.recognition.ctc.lattice import Lattice
from netra_desktop.recognition.ctc.recogniser import CtcRecogniser

STRETCHES = (0.8, 1.25)


class ThreeWidthRecogniser(CtcRecogniser):
    def _reading(self, first: Lattice, *second: Lattice) -> Reading:
        draft = Draft(first, self._language_model)
        for each in second:
            draft.add_opinion(each)
        return draft.reading(self.id)

    def read(self, crops: Sequence[Grey]) -> list[Reading]:
        """A doubtful line is read narrower and wider too, and its two most legible readings are fused."""
        lines = [self._first.prepare(crop) for crop in crops]
        lattices = self._first.score(lines)
        readings = list(map(self._reading, lattices))
        doubtful = [at for at, reading in enumerate(readings) if reading.doubtful and reading.text]
        stretched = [self._first.score([lines[at] for at in doubtful], stretch=each) for each in STRETCHES]
        for at, *others in zip(doubtful, *stretched, strict=True):
            legibility = {lattices[at]: readings[at].legibility} | {
                each: self._reading(each).legibility for each in others
            }
            readings[at] = self._reading(*sorted(legibility, key=legibility.__getitem__, reverse=True)[:2])
        return readings
