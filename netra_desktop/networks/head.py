"""The CTC reading head. It writes a fixed number of symbols for each stretch of a line, so it cannot loop or skip."""

from typing import cast

from torch import Tensor, nn
from torch.nn import functional

FRAME_FEATURES = 768
CHANNELS = 256
DEPTH = 6
SLOTS = 2


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Conv2d(CHANNELS, CHANNELS, (7, 1), padding=(3, 0), groups=CHANNELS)
        self.norm = nn.LayerNorm(CHANNELS)
        self.widen, self.narrow = nn.Linear(CHANNELS, 3 * CHANNELS), nn.Linear(3 * CHANNELS, CHANNELS)

    def forward(self, frames: Tensor) -> Tensor:
        # As a channels-last column: in other layouts this trains up to 25 times slower on a CPU.
        image = frames.reshape(1, -1, 1, CHANNELS).permute(0, 3, 1, 2)
        mixed = self.mix(image).permute(0, 2, 3, 1).reshape(-1, CHANNELS)
        return cast(Tensor, frames + self.narrow(functional.relu(self.widen(self.norm(mixed)))))


class Centre(nn.BatchNorm1d):
    def forward(self, input: Tensor) -> Tensor:
        if self.training or self.running_mean is None or self.running_var is None:
            return super().forward(input)
        # Spelled out, as the ONNX exporter cannot take a batch norm that has no weights.
        return (input - self.running_mean) * (self.running_var + self.eps).rsqrt()


class ReadingHead(nn.Module):
    """Convolutions alone: seeing only a few letters each way, it cannot learn to recite whole phrases."""

    def __init__(self, classes: int, dropout: float = 0.1, depth: int = DEPTH) -> None:
        super().__init__()
        self.centre = Centre(FRAME_FEATURES, affine=False)
        self.dropout = nn.Dropout(dropout)
        self.stem = nn.Linear(FRAME_FEATURES, CHANNELS)
        self.blocks = nn.ModuleList(Block() for _ in range(depth))
        self.norm = nn.LayerNorm(CHANNELS)
        self.out = nn.Linear(CHANNELS, SLOTS * classes)

    def forward(self, columns: Tensor, inside: Tensor) -> Tensor:
        """A strip to log-probabilities (frame, slot, class). Two of Netra's tokens make a frame."""
        frames = self.stem(self.dropout(self.centre(columns.reshape(-1, FRAME_FEATURES))))
        inside = inside.to(frames.dtype)
        for block in self.blocks:
            frames = block(frames * inside)
        scores: Tensor = self.out(self.norm(frames))
        return scores.reshape(-1, SLOTS, self.out.out_features // SLOTS).float().log_softmax(-1)
