"""Batched beam search over Netra's decoder, with a key/value cache. A beam of one is greedy."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from netra_desktop.models.alphabet import END, PAD, START
from netra_desktop.networks.netra import MAX_TEXT_TOKENS, Netra


def pad_memories(memories: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """The lines as one batch, and the attention mask that hides its padding."""
    batch = pad_sequence(list(memories), batch_first=True)
    lengths = torch.tensor([len(each) for each in memories], device=batch.device)
    return batch, (torch.arange(batch.shape[1], device=batch.device) < lengths[:, None])[:, None, None]


@torch.inference_mode()
def search(network: Netra, patches: Sequence[Tensor], beam: int = 1) -> list[list[tuple[int, float]]]:
    """Each line's tokens with their log-probabilities."""
    memory, mask = pad_memories([network.merge(each)[0] for each in patches])
    device = memory.device
    rows = torch.arange(len(patches), device=device).repeat_interleave(beam)
    lines, mask = [each.select(rows) for each in network.dec.remember(memory)], mask[rows]
    totals = torch.full((len(patches), beam), -torch.inf, device=device)
    totals[:, 0] = 0
    ids, steps = torch.full((len(rows), 1), START, device=device), torch.zeros((len(rows), 1), device=device)
    waiting, past = list(range(len(patches))), None
    found: list[list[tuple[int, float]]] = [[] for _ in patches]
    limit = min(MAX_TEXT_TOKENS - 1, memory.shape[1])
    for step in range(1, limit + 1):
        scores, past = network.dec(ids[:, -1:], lines, mask, past)
        scores = scores[:, 0]
        scores[:, [PAD, START]] = -torch.inf
        # A finished beam goes on ending at no cost.
        ended = ids[:, -1] == END
        scores[ended], scores[ended, END] = -torch.inf, 0
        totals, choices = (totals.view(-1, 1) + scores).view(len(waiting), -1).topk(beam)
        rows = (choices // scores.shape[1] + beam * torch.arange(len(waiting), device=device)[:, None]).flatten()
        tokens = (choices % scores.shape[1]).flatten()
        ids, steps = torch.cat([ids[rows], tokens[:, None]], 1), torch.cat([steps[rows], scores[rows, tokens, None]], 1)
        # Totals only fall, so nothing can overtake a best beam that has ended.
        going = (tokens[::beam] != END) & (step < limit)
        for place in (~going).nonzero()[:, 0].tolist():
            pairs = zip(ids[place * beam, 1:].tolist(), steps[place * beam, 1:].tolist(), strict=True)
            found[waiting[place]] = [(token, score) for token, score in pairs if token != END]
        if not going.all():
            waiting = [line for line, goes in zip(waiting, going.tolist(), strict=True) if goes]
            if not waiting:
                break
            kept = going.repeat_interleave(beam)
            rows, ids, steps, totals, mask = rows[kept], ids[kept], steps[kept], totals[going], mask[kept]
            lines = [each.select(kept) for each in lines]
        past = [each.select(rows) for each in past]
    return found
