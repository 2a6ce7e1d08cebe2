"""Each family of network as the training loop sees it: how a crop becomes input, and a batch a loss."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from netra_desktop.document.images import Floats, Grey
from netra_desktop.models.alphabet import END, PAD, START, Alphabet
from netra_desktop.networks.chunks import centred, cut_chunks, scale_line, stitching
from netra_desktop.networks.netra import Encoder, Netra, NetraCtc
from netra_desktop.networks.strip import PIXELS_PER_FRAME, TOKENS_PER_FRAME, ink_columns
from netra_desktop.recognition.contrast import prepare_line
from netra_desktop.recognition.ctc.scorers import CRNN_HEIGHT
from netra_desktop.recognition.decoder.search import pad_memories, search
from netra_desktop.recognition.encoder import ChunkEncoder, LineEncoder
from netra_desktop.training.ctc import Scored, score_strip


class Learner:
    batch_lines = 16
    rate = 5e-4
    """The learning rate for a run from scratch."""
    is_costly_to_prepare = False
    """Whether a fixed number of lines is prepared once and used many times."""

    def __init__(self, network: nn.Module, alphabet: Alphabet) -> None:
        self.network, self.alphabet = network, alphabet

    @property
    def device(self) -> torch.device:
        return next(self.network.parameters()).device

    def prepare(self, crop: Grey) -> Floats:
        raise NotImplementedError

    def scored(self, inputs: Sequence[Floats]) -> Scored:
        raise NotImplementedError

    def loss(self, inputs: Sequence[Floats], targets: Sequence[list[int]]) -> Tensor:
        return self.scored(inputs).loss(targets)

    def transcribe(self, inputs: Sequence[Floats]) -> list[list[int]]:
        return self.scored(inputs).best_paths()


class SwiftLearner(Learner):
    batch_lines, rate = 40, 1.5e-3

    def prepare(self, crop: Grey) -> Floats:
        return ink_columns(prepare_line(crop))

    def scored(self, inputs: Sequence[Floats]) -> Scored:
        return score_strip(self.network, [torch.from_numpy(each) for each in inputs], PIXELS_PER_FRAME)


class HeadLearner(Learner):
    """The CTC head alone, on the tokens of a frozen encoder."""

    batch_lines, rate, is_costly_to_prepare = 64, 1.5e-3, True

    def __init__(self, network: nn.Module, alphabet: Alphabet, encode: LineEncoder) -> None:
        super().__init__(network.head if isinstance(network, NetraCtc) else network, alphabet)
        self._encode = encode

    def prepare(self, crop: Grey) -> Floats:
        return self._encode([prepare_line(crop)])[0]

    def scored(self, inputs: Sequence[Floats]) -> Scored:
        return score_strip(self.network, [torch.from_numpy(each) for each in inputs], TOKENS_PER_FRAME)


class _WholeNetraLearner(Learner):
    def prepare(self, crop: Grey) -> Floats:
        return prepare_line(crop).astype(np.float32)

    def _patches(self, lines: Sequence[Floats]) -> Sequence[Tensor]:
        chunks = [cut_chunks(line.astype(np.uint8)) for line in lines]
        pixels = torch.from_numpy(np.concatenate(chunks)).to(self.device).contiguous(memory_format=torch.channels_last)
        return torch.split(cast(Encoder, self.network).forward(pixels), [len(each) for each in chunks])


class NetraCtcLearner(_WholeNetraLearner):
    def scored(self, inputs: Sequence[Floats]) -> Scored:
        pairs = zip(self._patches(inputs), inputs, strict=True)
        tokens = [patches.flatten(0, 1)[torch.from_numpy(stitching(line.shape[1]))] for patches, line in pairs]
        return score_strip(cast(NetraCtc, self.network).head, tokens, TOKENS_PER_FRAME)


class DecoderLearner(_WholeNetraLearner):
    def loss(self, inputs: Sequence[Floats], targets: Sequence[list[int]]) -> Tensor:
        network = cast(Netra, self.network)
        memory, mask = pad_memories([network.merge(patches)[0] for patches in self._patches(inputs)])
        ids = pad_sequence([torch.tensor([START, *target, END]) for target in targets], True, PAD).to(self.device)
        scores, _ = network.dec(ids[:, :-1], network.dec.remember(memory), mask)
        return functional.nll_loss(scores.flatten(0, 1), ids[:, 1:].flatten(), ignore_index=PAD)

    def transcribe(self, inputs: Sequence[Floats]) -> list[list[int]]:
        return [[token for token, _ in line] for line in search(cast(Netra, self.network), self._patches(inputs))]


class DecoderTopLearner(DecoderLearner):
    """Everything above the convolutions, on their cached tokens."""

    is_costly_to_prepare = True

    def __init__(self, network: nn.Module, alphabet: Alphabet, encode: ChunkEncoder) -> None:
        super().__init__(network, alphabet)
        self._encode = encode
        for name in ("cnn", "patch"):
            network.get_submodule(name).requires_grad_(False)

    def prepare(self, crop: Grey) -> Floats:
        return self._encode([prepare_line(crop)])[0]

    def _patches(self, lines: Sequence[Floats]) -> Sequence[Tensor]:
        return [torch.from_numpy(tokens).to(self.device) for tokens in lines]


class CrnnLearner(Learner):
    batch_lines, rate = 12, 6e-4
    LINES_AT_ONCE = 4

    def __init__(self, network: nn.Module, alphabet: Alphabet) -> None:
        super().__init__(network.to(memory_format=torch.channels_last), alphabet)  # type: ignore[call-overload]

    def prepare(self, crop: Grey) -> Floats:
        return centred(scale_line(crop, CRNN_HEIGHT))

    def scored(self, inputs: Sequence[Floats]) -> Scored:
        # Lines of like width go together, so that little is spent on padding.
        order = sorted(range(len(inputs)), key=lambda index: inputs[index].shape[1])
        groups = []
        for start in range(0, len(order), self.LINES_AT_ONCE):
            group = order[start : start + self.LINES_AT_ONCE]
            width = -(-inputs[group[-1]].shape[1] // 64) * 64
            lines = np.stack([np.pad(inputs[at], ((0, 0), (0, width - inputs[at].shape[1])), "edge") for at in group])
            groups.append(self.network(torch.from_numpy(lines[:, None]).to(self.device)))
        scores = torch.cat([functional.pad(each, (0, 0, 0, groups[-1].shape[1] - each.shape[1])) for each in groups])
        lengths = torch.tensor([-(-line.shape[1] // 8) for line in inputs])
        return Scored(scores[torch.tensor(order).argsort()].transpose(0, 1), lengths)
