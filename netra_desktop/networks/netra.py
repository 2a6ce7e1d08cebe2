"""Netra's SE-Transformer. Attribute names follow the published checkpoint, so that it loads strictly."""

from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from netra_desktop.networks.chunks import CHUNK_TOKENS
from netra_desktop.networks.head import ReadingHead
from netra_desktop.networks.recurrent import in_full_precision

WIDTH = 384
HEADS = 8
MAX_MEMORY_TOKENS = 4096
MAX_TEXT_TOKENS = 512


class KeysValues(NamedTuple):
    """One attention layer's cache; each tensor is (batch, head, position, channel)."""

    keys: Tensor
    values: Tensor

    def select(self, rows: Tensor) -> "KeysValues":
        return KeysValues(self.keys[rows], self.values[rows])


def conv_block(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, padding=1), nn.BatchNorm2d(outputs), nn.ReLU())


def pooling_matrix(inputs: int, outputs: int) -> Tensor:
    """Adaptive average pooling as a matrix, since ONNX has no such pooling for these sizes."""
    return functional.adaptive_avg_pool1d(torch.eye(inputs)[None], outputs)[0]


class ColumnExcitation(nn.Module):
    """Squeeze-and-excitation over height alone, so that each column is scaled by what it holds."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        narrow = channels // 16
        self.fc = nn.Sequential(nn.Conv1d(channels, narrow, 1), nn.ReLU(), nn.Conv1d(narrow, channels, 1), nn.Sigmoid())

    def forward(self, features: Tensor) -> Tensor:
        scale: Tensor = self.fc(features.mean(2))
        return features * scale.unsqueeze(2)


class Backbone(nn.Module):
    pool_rows: Tensor
    pool_columns: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.conv2 = conv_block(1, 64), conv_block(64, 128)
        self.conv3, self.conv4, self.se3 = conv_block(128, 256), conv_block(256, 256), ColumnExcitation(256)
        self.conv5, self.conv6, self.se4 = conv_block(256, 512), conv_block(512, 512), ColumnExcitation(512)
        self.conv7, self.bn7, self.se5 = nn.Conv2d(512, 512, 3, padding=1), nn.BatchNorm2d(512), ColumnExcitation(512)
        self.register_buffer("pool_rows", pooling_matrix(3, 2).T.contiguous(), persistent=False)
        self.register_buffer("pool_columns", pooling_matrix(25, CHUNK_TOKENS), persistent=False)

    def forward(self, chunks: Tensor) -> Tensor:
        features = functional.max_pool2d(self.conv1(chunks), 2)
        features = functional.max_pool2d(self.conv2(features), 2)
        features = functional.max_pool2d(self.se3(self.conv4(self.conv3(features))), (2, 1))
        features = functional.max_pool2d(self.se4(self.conv6(self.conv5(features))), (2, 1))
        features = self.se5(functional.relu(self.bn7(self.conv7(features))))
        pooled: Tensor = (features @ self.pool_columns).transpose(2, 3) @ self.pool_rows.T
        return pooled.transpose(2, 3)


class Patches(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.proj = nn.Conv2d(512, WIDTH, (2, 1))
        self.pos_emb = nn.Parameter(torch.randn(256, WIDTH) * 0.02)

    def forward(self, features: Tensor) -> Tensor:
        tokens: Tensor = self.proj(features).flatten(2).transpose(1, 2)
        return tokens + self.pos_emb[:CHUNK_TOKENS]


class Attention(nn.Module):
    """Multi-head attention with its keys and values exposed, which torch's own cannot cache."""

    def __init__(self) -> None:
        super().__init__()
        self.in_proj_weight = nn.Parameter(nn.init.xavier_uniform_(torch.empty(3 * WIDTH, WIDTH)))
        self.in_proj_bias = nn.Parameter(torch.zeros(3 * WIDTH))
        self.out_proj = nn.Linear(WIDTH, WIDTH)

    def project(self, tokens: Tensor, part: int) -> Tensor:
        rows = slice(part * WIDTH, (part + 1) * WIDTH)
        projected = functional.linear(tokens, self.in_proj_weight[rows], self.in_proj_bias[rows])
        return projected.reshape(tokens.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)

    def remember(self, tokens: Tensor) -> KeysValues:
        return KeysValues(self.project(tokens, 1), self.project(tokens, 2))

    def forward(self, tokens: Tensor, seen: KeysValues, mask: Tensor | None = None) -> Tensor:
        mixed = functional.scaled_dot_product_attention(self.project(tokens, 0), seen.keys, seen.values, mask)
        return cast(Tensor, self.out_proj(mixed.transpose(1, 2).flatten(2)))


class EncoderLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.self_attn = Attention()
        self.linear1, self.linear2 = nn.Linear(WIDTH, 1024), nn.Linear(1024, WIDTH)
        self.norm1, self.norm2 = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)

    def forward(self, tokens: Tensor) -> Tensor:
        tokens = self.norm1(tokens + self.self_attn(tokens, self.self_attn.remember(tokens)))
        return cast(Tensor, self.norm2(tokens + self.linear2(functional.relu(self.linear1(tokens)))))


class DecoderLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.self_attn, self.multihead_attn = Attention(), Attention()
        self.linear1, self.linear2 = nn.Linear(WIDTH, 1536), nn.Linear(1536, WIDTH)
        self.norm1, self.norm2, self.norm3 = (nn.LayerNorm(WIDTH) for _ in range(3))

    def forward(
        self, tokens: Tensor, past: KeysValues | None, causal: Tensor, line: KeysValues, line_mask: Tensor | None
    ) -> tuple[Tensor, KeysValues]:
        seen = self.self_attn.remember(tokens)
        if past is not None:
            seen = KeysValues(torch.cat([past.keys, seen.keys], 2), torch.cat([past.values, seen.values], 2))
        tokens = self.norm1(tokens + self.self_attn(tokens, seen, causal))
        tokens = self.norm2(tokens + self.multihead_attn(tokens, line, line_mask))
        return self.norm3(tokens + self.linear2(functional.relu(self.linear1(tokens)))), seen


class Stack(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.layers = nn.Sequential(*layers)


class Decoder(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.tok_emb = nn.Embedding(classes, WIDTH)
        self.pos_emb = nn.Parameter(torch.randn(MAX_TEXT_TOKENS, WIDTH) * 0.02)
        self.decoder = Stack(DecoderLayer(), DecoderLayer())
        self.out_proj = nn.Linear(WIDTH, classes)

    def remember(self, memory: Tensor) -> list[KeysValues]:
        return [cast(DecoderLayer, layer).multihead_attn.remember(memory) for layer in self.decoder.layers]

    def forward(
        self, ids: Tensor, lines: list[KeysValues], line_mask: Tensor | None, past: list[KeysValues] | None = None
    ) -> tuple[Tensor, list[KeysValues]]:
        """Log-probabilities of the token after each of `ids`, and the cache for the next call."""
        start = past[0].keys.shape[2] if past else 0
        places = torch.arange(start + ids.shape[1], device=ids.device)
        causal = places[start:, None] >= places[None, :]
        tokens = self.tok_emb(ids) + self.pos_emb[places[start:]]
        cache = []
        for depth, layer in enumerate(self.decoder.layers):
            tokens, seen = layer(tokens, past[depth] if past else None, causal, lines[depth], line_mask)
            cache.append(seen)
        return self.out_proj(tokens).float().log_softmax(-1), cache


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cnn, self.patch = Backbone(), Patches()

    def forward(self, chunks: Tensor) -> Tensor:
        """(chunk, 1, 48, 100) pixels in [-1, 1] to (chunk, 32, 384) patch tokens."""
        return cast(Tensor, self.patch(self.cnn(chunks)))


class NetraCtc(Encoder):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.head = ReadingHead(classes)


class Netra(Encoder):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.enc = Stack(EncoderLayer(), EncoderLayer())
        self.global_pos = nn.Parameter(torch.randn(MAX_MEMORY_TOKENS, WIDTH) * 0.02)
        self.context_bilstm = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.dec = Decoder(classes)

    def merge(self, patches: Tensor) -> Tensor:
        """One line's patch tokens to the (1, token, 384) memory that the decoder attends to."""
        tokens = self.enc.layers(patches).reshape(1, -1, WIDTH)
        return in_full_precision(self.context_bilstm, tokens + self.global_pos[: tokens.shape[1]])
