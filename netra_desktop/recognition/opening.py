"""From a choice of model to a recogniser that is ready to read."""

from collections.abc import Callable
from pathlib import Path

from netra_desktop.errors import NetraError
from netra_desktop.models.download import Progress
from netra_desktop.models.families import Design, family_of, require_reader
from netra_desktop.models.manifest import network_folders
from netra_desktop.models.registry import encoder_of, find_model, handwriting_of
from netra_desktop.recognition.choice import Effort, ModelChoice, Recogniser
from netra_desktop.recognition.ctc.language_model import bundled_language_model
from netra_desktop.recognition.ctc.recogniser import CtcRecogniser
from netra_desktop.recognition.ctc.scorers import CrnnScorer, NetraScorer, Scorer, SwiftScorer
from netra_desktop.recognition.ctc.widths import ThreeWidthRecogniser
from netra_desktop.runtime.engine import Engine


def open_scorer(folder: Path, engine: Engine, progress: Progress | None = None) -> Scorer:
    match family_of(folder).design:
        case Design.SWIFT:
            return SwiftScorer(folder, engine)
        case Design.NETRA_CTC:
            return NetraScorer(folder, encoder_of(folder, progress), engine)
        case Design.CRNN:
            return CrnnScorer(folder, engine)
        case Design.NETRA_DECODER | None:
            raise NetraError("{folder} does not hold a model.", {"folder": folder})


def open_handwriting(engine: Engine, model: Path | None = None) -> Recogniser:
    return ThreeWidthRecogniser(open_scorer(handwriting_of(model), engine), None, bundled_language_model())


def open_recogniser(
    choice: ModelChoice,
    engine: Engine,
    progress: Progress | None = None,
    without_netra: Callable[[NetraError], None] = lambda _: None,
) -> Recogniser:
    """With `progress`, missing models are downloaded. A balanced pair that cannot have Netra says why and goes on."""
    folder = find_model(choice.model, progress)
    require_reader(folder)
    first, *others = network_folders(folder)
    if family_of(first).design is Design.NETRA_DECODER:
        # It runs in torch, which reading otherwise does without.
        from netra_desktop.recognition.decoder.recogniser import DecoderRecogniser

        return DecoderRecogniser(first, engine, choice.beam)
    second = None
    if others and choice.effort is not Effort.QUICK:
        try:
            second = open_scorer(others[0], engine, progress)
        except NetraError as error:
            if choice.effort is Effort.THOROUGH:
                raise
            without_netra(error)
    everything = choice.effort is Effort.THOROUGH and second is not None
    return CtcRecogniser(open_scorer(first, engine, progress), second, bundled_language_model(), everything=everything)
