"""Writes the trained network's opinion of a few tickets, against which the Go code is tested."""

import json

import torch
from safetensors.torch import load_file

from examples import Batch, tokenize
from network import Network
from tickets import Line, Ticket
from train import READER, fetch, load_tokenizer

TEXTS = [
    "Two of the LAMPS arrived cracked… I might keep the scarf? 🙁",
    "台灯不要了，围巾换成蓝色的，订单４３１７",
    "Größe passt nicht, l'écharpe est abîmée. ¿Qué hago?",
]
LINES = [Line("Desk Lamp (White)", 3), Line("Wool Scarf", 1)]


def main() -> None:
    """Read each text against the same lines."""
    tokenizer, network = load_tokenizer(), Network(load_file(fetch("model.safetensors")))
    network.load_state_dict(load_file(READER / "network/tuned.safetensors"))
    network.eval()
    samples = []
    for text in TEXTS:
        with torch.no_grad():
            opinion = network(Batch([tokenize(Ticket("en", "other", [], LINES, body=text), tokenizer)]))
        parts = [opinion.ask, opinion.language, opinion.count, opinion.remedy, opinion.reason]
        logs = [round(value, 3) for part in parts for value in part.flatten().tolist()]
        samples.append({"text": text, "lines": [f"{line.bought} x {line.name}" for line in LINES], "logs": logs})
    (READER / "testdata/opinions.json").write_text(json.dumps(samples, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
