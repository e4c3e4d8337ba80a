"""Turns tickets into the network's input, and the answers that it may give."""

from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor

from tickets import ASKS, LANGUAGES, MARK, REASONS, REMEDIES, Line, Ticket

TAGS = ["none", "ask", "why", "for", "sum", "goods"]
# What the text says of a line's units. The labels give only the result, so the network finds out which is meant.
COUNTS = [("take", n) for n in range(13)] + [("keep", n) for n in range(7)]
START, PADDING, END = 0, 1, 2
# The vocabulary is sorted by frequency. Punctuation and articles come first, and tie no text to a line.
COMMON_TOKENS = 200


@dataclass
class Example:
    """A ticket as tokens: its text, and then each line."""

    ticket: Ticket
    ids: list[int]
    # 0 for the text, or the number of the line.
    parts: list[int]
    marks: list[str]


def units_of(count: tuple[str, int], bought: int) -> int:
    """Work out the units that are asked for. It is negative if the count does not fit the line."""
    how, number = count
    if how == "keep":
        return bought - number if number < bought else -1
    return number if number <= bought else -1


def tokenize(ticket: Ticket, tokenizer: Tokenizer) -> Example:
    """Take the marks out of the text, and note which tokens they covered."""
    marked = f"{ticket.subject}. {ticket.body}" if ticket.subject else ticket.body
    plain, marks = "", []
    pieces = ["", "", *MARK.split(marked.lower())]
    for mark, inside, after in zip(pieces[0::3], pieces[1::3], pieces[2::3], strict=True):
        plain += inside + after
        marks += [mark] * len(inside) + [""] * len(after)
    text = tokenizer.encode(plain, add_special_tokens=False)
    example = Example(
        ticket, [START, *text.ids, END], [0] * (len(text) + 2), ["", *(marks[end - 1] for _, end in text.offsets), ""]
    )
    for number, line in enumerate(ticket.lines, 1):
        ids = [*tokenizer.encode(f"{line.bought} x {line.name}".lower(), add_special_tokens=False).ids, END]
        example.ids += ids
        example.parts += [number] * len(ids)
        example.marks += [""] * len(ids)
    return example


class Batch:
    """Examples, padded to one size. Each answer is a mask of what is right; where all is, nothing is learned."""

    def __init__(self, examples: list[Example]) -> None:
        self.tickets = [example.ticket for example in examples]
        length = -(-max(len(example.ids) for example in examples) // 8) * 8
        lines = max(len(ticket.lines) for ticket in self.tickets)
        self.ids = torch.tensor([example.ids + [PADDING] * (length - len(example.ids)) for example in examples])
        parts = torch.tensor([example.parts + [-1] * (length - len(example.ids)) for example in examples])
        self.present = parts >= 0
        self.in_text = parts == 0
        self.in_line = parts[:, None, :] == torch.arange(1, lines + 1)[:, None]

        same = (self.ids[:, :, None] == self.ids[:, None, :]) & (self.ids >= COMMON_TOKENS)[:, None, :]
        self.shared = (self.in_line.float() @ same.float() > 0) & self.in_text[:, None, :]
        echoed = (same & (self.in_text[:, :, None] != self.in_text[:, None, :])).any(2)
        self.kinds = 2 * (parts > 0).long() + echoed.long()

        self.answers: dict[str, Tensor] = {
            "ask": torch.tensor([[ask in ticket.ask.split() for ask in ASKS] for ticket in self.tickets]),
            "language": torch.tensor([one_of(LANGUAGES, ticket.language) for ticket in self.tickets]),
            "has_goods": torch.tensor([has_goods(ticket) for ticket in self.tickets]),
            "tags": torch.tensor([tags(example, length) for example in examples]),
            "named_at": torch.tensor([[named_at(e, n, length) for n in range(1, lines + 1)] for e in examples]),
        }
        padded = [[*ticket.lines, *[Line("", 0)] * (lines - len(ticket.lines))] for ticket in self.tickets]
        self.answers["remedy"] = torch.tensor([[one_of(REMEDIES, line.remedy) for line in row] for row in padded])
        self.answers["reason"] = torch.tensor([[one_of(REASONS, line.reason) for line in row] for row in padded])
        self.answers["count"] = torch.tensor(
            [[counts(ticket, line) for line in row] for ticket, row in zip(self.tickets, padded, strict=True)]
        )


def one_of(names: list[str], right: str) -> list[bool]:
    """Mark the right name, or all of them if none is known."""
    return [right in (name, "") for name in names]


def has_goods(ticket: Ticket) -> list[bool]:
    """Say whether the customer has the goods. It matters only for a request."""
    has = "has" in ticket.flags
    return [not has, has] if ticket.ask == "request" else [True, True]


def counts(ticket: Ticket, line: Line) -> list[bool]:
    """Mark the counts that give a line's units."""
    right = [units_of(count, line.bought) == line.units for count in COUNTS]
    return right if ticket.ask == "request" and line.bought and any(right) else [True] * len(COUNTS)


def tags(example: Example, length: int) -> list[list[bool]]:
    """Give each token of a marked text its tag."""
    names = ["goods" if mark[:1].isdigit() else mark or "none" for mark in example.marks]
    known = [
        name if part == 0 and example.ticket.marked else "" for name, part in zip(names, example.parts, strict=True)
    ]
    return [one_of(TAGS, name) for name in known + [""] * (length - len(known))]


def named_at(example: Example, line: int, length: int) -> list[bool]:
    """Mark the tokens that name a line, or else the first."""
    if line > len(example.ticket.lines) or not example.ticket.marked:
        return [True] * length
    named = [str(line) in mark.split(",") for mark in example.marks]
    named[0] = not any(named)
    return named + [False] * (length - len(named))
