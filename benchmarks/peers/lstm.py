"""A small LSTM for stance, trained from nothing. A tenth of the training rows picks the epoch. Needs torch."""

import re
from collections import Counter

import torch
from sklearn.metrics import f1_score
from torch import nn

STANCES = ["AGAINST", "FAVOR", "NONE"]
WIDTH, WORDS, EPOCHS, BATCH = 48, 30, 8, 64


class Network(nn.Module):
    """One reader for all targets, and an output layer for each."""

    def __init__(self, words: int, targets: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(words, WIDTH, padding_idx=0)
        self.read = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.drop = nn.Dropout(0.3)
        self.judge = nn.Linear(WIDTH, targets * len(STANCES))

    def forward(self, words: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
        states = self.read(self.drop(self.embed(words)))[0].amax(dim=1)
        return self.judge(self.drop(states)).view(len(words), -1, len(STANCES))[torch.arange(len(words)), targets]


def predict(train: list[dict[str, str]], test: list[dict[str, str]]) -> list[str]:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    texts = [re.findall(r"\w+", tweet["Tweet"].lower())[:WORDS] for tweet in train + test]
    counts = Counter(word for text in texts[: len(train)] for word in text)
    ids = {word: place for place, word in enumerate((word for word in counts if counts[word] > 1), 2)}
    words = torch.tensor([[0] * (WORDS - len(text)) + [ids.get(word, 1) for word in text] for text in texts])
    names = sorted({tweet["Target"] for tweet in train})
    targets = torch.tensor([names.index(tweet["Target"]) for tweet in train + test])
    stances = torch.tensor([STANCES.index(tweet["Stance"]) for tweet in train])
    held, taught = torch.randperm(len(train)).tensor_split([len(train) // 10])
    network = Network(len(ids) + 2, len(names))
    optimizer = torch.optim.Adam(network.parameters(), 0.01)
    epochs = []
    for _ in range(EPOCHS):
        network.train()
        for rows in taught[torch.randperm(len(taught))].split(BATCH):
            optimizer.zero_grad()
            nn.functional.cross_entropy(network(words[rows], targets[rows]), stances[rows]).backward()
            optimizer.step()
        with torch.no_grad():
            found = network.eval()(words, targets).argmax(dim=1)
        epochs.append((f1_score(stances[held], found[held], labels=[0, 1], average="macro"), found.tolist()))
    return [STANCES[place] for place in max(epochs)[1][len(train) :]]
