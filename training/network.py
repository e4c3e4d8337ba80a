"""The network: a frozen encoder with low-rank changes, and heads that read a ticket against its order's lines.

runtime/readers/learned/network does the same in Go, and a test holds the two together.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import COUNTS, TAGS, Batch
from tickets import ASKS, LANGUAGES, REASONS, REMEDIES

WIDTH = 384
HEADS = 12
LAYERS = 12
RANK = 32
NEVER = -1e4

Weights = dict[str, Tensor]


class Tuned(nn.Module):
    """Some of the encoder's linear maps side by side, with the low-rank change that is trained."""

    def __init__(self, base: Weights, *names: str) -> None:
        super().__init__()
        self.frozen = torch.cat([base[name + ".weight"] for name in names])
        self.bias = nn.Parameter(torch.cat([base[name + ".bias"] for name in names]))
        outputs, inputs = self.frozen.shape
        self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, 1)
        plain = functional.linear(rows, self.frozen, self.bias)
        return torch.addmm(plain, functional.linear(rows, self.down), self.up.T).view(*x.shape[:2], -1)


def norm(base: Weights, name: str) -> nn.LayerNorm:
    """Copy one of the encoder's norms, which are trained whole."""
    layer = nn.LayerNorm(WIDTH, eps=1e-12)
    layer.load_state_dict({part: base[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")})
    return layer


class Layer(nn.Module):
    """One layer of the encoder."""

    def __init__(self, base: Weights, name: str) -> None:
        super().__init__()
        self.attend = Tuned(base, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        self.mix = Tuned(base, name + ".attention.output.dense")
        self.mix_norm = norm(base, name + ".attention.output")
        self.widen = Tuned(base, name + ".intermediate.dense")
        self.narrow = Tuned(base, name + ".output.dense")
        self.narrow_norm = norm(base, name + ".output")

    def forward(self, x: Tensor, present: Tensor) -> Tensor:
        query, key, value = self.attend(x).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        # Written out, because PyTorch's own attention is several times slower to train on a processor.
        scores = query @ key.mT / (WIDTH // HEADS) ** 0.5
        heard = (scores.float() + NEVER * ~present[:, None, None, :]).softmax(3) @ value
        x = self.mix_norm(x + self.mix(heard.transpose(1, 2).flatten(2)))
        result: Tensor = self.narrow_norm(x + self.narrow(functional.gelu(self.widen(x))))
        return result


@dataclass
class Opinion:
    """Log probabilities for a batch."""

    ask: Tensor
    language: Tensor
    has_goods: Tensor
    tags: Tensor
    # For each line, where the text names it. The first token stands for nowhere.
    named_at: Tensor
    count: Tensor
    remedy: Tensor
    reason: Tensor


class Network(nn.Module):
    """Its parameters are all that is trained, and all that the repository holds."""

    def __init__(self, base: Weights) -> None:
        super().__init__()
        self.words = base["embeddings.word_embeddings.weight"]
        self.places = base["embeddings.position_embeddings.weight"]
        # A token is in the text or in a line, and stands on the other side too or does not.
        self.kinds = nn.Parameter(base["embeddings.token_type_embeddings.weight"][0].repeat(4, 1))
        self.first_norm = norm(base, "embeddings")
        self.layers = nn.ModuleList(Layer(base, f"encoder.layer.{n}") for n in range(LAYERS))
        self.focus = nn.Linear(WIDTH, 1)
        self.likeness = nn.Parameter(torch.full((WIDTH,), 0.1))
        self.same_token = nn.Parameter(torch.tensor([3.0]))
        self.join = nn.Linear(3 * WIDTH, WIDTH)
        self.ask = nn.Linear(WIDTH, len(ASKS))
        self.language = nn.Linear(2 * WIDTH, len(LANGUAGES))
        self.has_goods = nn.Linear(WIDTH, 2)
        self.tags = nn.Linear(WIDTH, len(TAGS))
        self.count = nn.Linear(WIDTH, len(COUNTS))
        self.remedy = nn.Linear(WIDTH, len(REMEDIES))
        self.reason = nn.Linear(WIDTH, len(REASONS))

    def forward(self, batch: Batch) -> Opinion:
        first = self.first_norm(self.words[batch.ids] + self.places[: batch.ids.shape[1]] + self.kinds[batch.kinds])
        x = first
        with torch.autocast("cpu", dtype=torch.bfloat16, enabled=self.training):
            for layer in self.layers:
                x = layer(x, batch.present)
        x = x.float()

        outside_text = NEVER * ~batch.in_text[:, None, :]
        gist = (self.focus(x).mT + outside_text).softmax(2) @ x
        spelling = outside_text.softmax(2) @ first
        lines = (NEVER * ~batch.in_line).softmax(2) @ x
        named_at = ((lines * self.likeness) @ x.mT + self.same_token * batch.shared + outside_text).log_softmax(2)
        about = functional.gelu(self.join(torch.cat([lines, named_at.exp() @ x, gist.expand_as(lines)], 2)))
        return Opinion(
            ask=self.ask(gist[:, 0]).log_softmax(1),
            language=self.language(torch.cat([gist, spelling], 2)[:, 0]).log_softmax(1),
            has_goods=self.has_goods(gist[:, 0]).log_softmax(1),
            tags=self.tags(x).log_softmax(2),
            named_at=named_at,
            count=self.count(about).log_softmax(2),
            remedy=self.remedy(about).log_softmax(2),
            reason=self.reason(about).log_softmax(2),
        )
