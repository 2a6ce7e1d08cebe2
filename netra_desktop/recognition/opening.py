"""From a choice of model to a recogniser that is ready to read."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from netra_desktop.errors import NetraError
from netra_desktop.folders import bundled
from netra_desktop.models.catalogue import PUBLISHED_NETRA
from netra_desktop.models.download import Progress
from netra_desktop.models.manifest import Architecture, network_folders, read_manifest
from netra_desktop.models.registry import encoder_of, find_model
from netra_desktop.recognition.choice import Effort, ModelChoice, Recogniser
from netra_desktop.recognition.ctc.language_model import bundled_language_model
from netra_desktop.recognition.ctc.recogniser import CtcRecogniser
from netra_desktop.recognition.ctc.scorers import CrnnScorer, NetraScorer, Scorer, SwiftScorer
from netra_desktop.runtime.engine import Engine

if TYPE_CHECKING:
    from netra_desktop.recognition.decoder.recogniser import DecoderRecogniser


def open_scorer(folder: Path, engine: Engine, progress: Progress | None = None) -> Scorer:
    match read_manifest(folder).architecture:
        case Architecture.SWIFT:
            return SwiftScorer(folder, engine)
        case Architecture.NETRA_HEAD | Architecture.NETRA_CTC:
            return NetraScorer(folder, encoder_of(folder, progress), engine)
    return CrnnScorer(folder, engine)


def _open_decoder(folder: Path, engine: Engine, beam: int) -> "DecoderRecogniser":
    # It runs in torch, which reading otherwise does without.
    from netra_desktop.recognition.decoder.recogniser import DecoderRecogniser

    return DecoderRecogniser(folder, engine, beam)


def open_handwriting(engine: Engine) -> Recogniser:
    return CtcRecogniser(open_scorer(bundled("models", "handwriting"), engine), None, bundled_language_model())


def open_recogniser(
    choice: ModelChoice,
    engine: Engine,
    progress: Progress | None = None,
    without_netra: Callable[[NetraError], None] = lambda _: None,
) -> Recogniser:
    """With `progress`, missing models are downloaded. A balanced pair that cannot have Netra says why and goes on."""
    folder = find_model(choice.model, progress)
    if read_manifest(folder).architecture is Architecture.NETRA_DECODER:
        return _open_decoder(folder, engine, choice.beam)
    first, *others = network_folders(folder)
    second = None
    if others and choice.effort is not Effort.QUICK:
        try:
            second = open_scorer(others[0], engine, progress)
        except NetraError as error:
            if choice.effort is Effort.THOROUGH:
                raise
            without_netra(error)
    everything = second is not None and choice.effort is Effort.THOROUGH
    reader = CtcRecogniser(
        open_scorer(first, engine, progress), second, bundled_language_model(), everything=everything
    )
    if not everything:
        return reader
    from netra_desktop.recognition.decoder.rescoring import RescoringRecogniser

    return RescoringRecogniser(reader, _open_decoder(find_model(PUBLISHED_NETRA, progress), engine, 1))
