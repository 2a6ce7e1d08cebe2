"""From a choice of model to a recogniser that is ready to read."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from netra_desktop.errors import NetraError
from netra_desktop.folders import bundled
from netra_desktop.recognition.choice import Effort, ModelChoice, Recogniser
from netra_desktop.recognition.ctc.prior import bundled_prior
from netra_desktop.recognition.ctc.recogniser import CtcRecogniser
from netra_desktop.recognition.ctc.scorers import CrnnScorer, NetraScorer, Scorer, SwiftScorer
from netra_desktop.recognition.manifest import Architecture, network_folders, read_manifest
from netra_desktop.recognition.runtime.engine import Engine
from netra_desktop.recognition.store.catalogue import PUBLISHED_NETRA
from netra_desktop.recognition.store.download import Progress
from netra_desktop.recognition.store.shelf import encoder_of, find_model

if TYPE_CHECKING:
    from netra_desktop.recognition.decoder.recogniser import DecoderRecogniser


def open_scorer(folder: Path, engine: Engine, progress: Progress | None = None) -> Scorer:
    match read_manifest(folder).architecture:
        case Architecture.SWIFT | Architecture.HANDWRITING:
            return SwiftScorer(folder, engine)
        case Architecture.NETRA_HEAD | Architecture.NETRA_CTC:
            return NetraScorer(folder, encoder_of(folder, progress), engine)
    return CrnnScorer(folder, engine)


def _open_decoder(folder: Path, engine: Engine, beam: int) -> "DecoderRecogniser":
    # It runs in torch, which reading otherwise does without.
    from netra_desktop.recognition.decoder.recogniser import DecoderRecogniser

    return DecoderRecogniser(folder, engine, beam)


def open_handwriting(engine: Engine) -> Recogniser:
    return CtcRecogniser(open_scorer(bundled("models", "handwriting"), engine), None, bundled_prior())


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
    reader = CtcRecogniser(open_scorer(first, engine, progress), second, bundled_prior(), everything=everything)
    if not everything:
        return reader
    from netra_desktop.recognition.decoder.referee import Refereed

    return Refereed(reader, _open_decoder(find_model(PUBLISHED_NETRA, progress), engine, 1))
