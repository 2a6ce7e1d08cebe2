"""docTR's detectors, as an extra. They find words, which are joined into lines like any other fragments."""

import math
import pickle
import threading
from pathlib import Path
from typing import Any

import numpy as np
import torch

from netra_desktop.document.images import Floats, Pixels, Rgb
from netra_desktop.errors import NetraError
from netra_desktop.imaging.warp import resized_to, to_rgb

PRETRAINED = "db_resnet50"
ARCHITECTURES = (
    "db_mobilenet_v3_large",
    "db_resnet34",
    "db_resnet50",
    "linknet_resnet18",
    "linknet_resnet34",
    "linknet_resnet50",
)
BODY_SHARE = 0.55
"""The letter height, as a share of the height of a word's box."""
PIXELS = 1_000_000


def _load(checkpoint: Path | None) -> Any:
    try:
        from doctr.models import detection
    except ImportError:
        raise NetraError("docTR is not installed. In Netra Desktop's folder, run: python run.py --with doctr") from None
    if checkpoint is None:
        try:
            network = getattr(detection, PRETRAINED)(pretrained=True, assume_straight_pages=False)
        except OSError:
            raise NetraError(
                "docTR's weights could not be downloaded. Connect to the internet, or choose a local checkpoint."
            ) from None
        return network
    try:
        weights = torch.load(checkpoint, map_location="cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError):
        weights = {}
    # A checkpoint does not name its architecture, but it fits only one.
    for name in ARCHITECTURES:
        network = getattr(detection, name)(pretrained=False, pretrained_backbone=False, assume_straight_pages=False)
        if isinstance(weights, dict) and {key: each.shape for key, each in network.state_dict().items()} == {
            key: each.shape for key, each in weights.items()
        }:
            network.load_state_dict(weights)
            return network
    raise NetraError("{file} is not a checkpoint of a docTR detector.", {"file": checkpoint.name})


def normalised(image: Rgb, network: torch.nn.Module) -> torch.Tensor:
    settings: dict[str, tuple[float, ...]] = vars(network)["cfg"]
    return ((torch.tensor(image) / 255 - torch.tensor(settings["mean"])) / torch.tensor(settings["std"])).permute(
        2, 0, 1
    )


def _core(word: Floats) -> Floats:
    if np.linalg.norm(word[1] - word[0]) < np.linalg.norm(word[3] - word[0]):
        word = np.roll(word, 1, 0)
    middles = (word + word[::-1]) / 2
    return np.asarray(middles + BODY_SHARE * (word - middles), np.float32)


class DoctrDetector:
    def __init__(self, checkpoint: Path | None) -> None:
        self._network = _load(checkpoint).eval()
        # torch spreads one page over every core already.
        self._running = threading.Lock()

    def find(self, image: Pixels) -> Floats:
        scale = min(math.sqrt(PIXELS / (image.shape[0] * image.shape[1])), 2)
        width, height = (min(max(32, round(side * scale / 32) * 32), 8192) for side in image.shape[1::-1])
        with self._running, torch.inference_mode():
            found = self._network(
                normalised(to_rgb(resized_to(image, (width, height))), self._network)[None], return_preds=True
            )
        # Each word is four corners, as shares of the image, and then its score.
        words = [word[:4] * image.shape[1::-1] for words in found["preds"][0].values() for word in words]
        return np.reshape([_core(word) for word in words if np.ptp(word, axis=0).min() > 1], (-1, 4, 2)).astype(
            np.float32
        )
