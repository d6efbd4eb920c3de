"""The seam between this machine's threads and a Dask cluster. Dask is imported only once a scheduler is named."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING, TypeVar

from lda_cli.core.corpus import Corpus
from lda_cli.core.errors import InputError, LdaError
from lda_cli.core.log import log
from lda_cli.core.threads import stream_map

if TYPE_CHECKING:
    from lda_cli.core.dask_cluster import Cluster

T = TypeVar("T")
R = TypeVar("R")

MOST_LOSSES = 10

_cluster: ContextVar[Cluster | None] = ContextVar("cluster", default=None)


class WorkerLost(LdaError):
    """A worker has gone, and with it the blocks that it held."""


def current_cluster() -> Cluster | None:
    return _cluster.get()


@contextmanager
def cluster_session() -> Iterator[None]:
    """Within it, `join_cluster` may be called. The connection ends with it."""
    token = _cluster.set(None)
    try:
        yield
    finally:
        if cluster := _cluster.get():
            cluster.close()
        _cluster.reset(token)


def join_cluster(address: str | None) -> None:
    if not address or _cluster.get():
        return
    try:
        from lda_cli.core.dask_cluster import Cluster
    except ImportError as error:
        raise InputError(f"runtime.scheduler needs Dask ({error}). Run: pip install 'lda-cli[dask]'") from None
    _cluster.set(Cluster(address))


def keeping_blocks() -> AbstractContextManager[None]:
    """For work that passes over the same blocks several times: within it, each goes to a worker only once."""
    cluster = _cluster.get()
    return cluster.keeping_blocks() if cluster else nullcontext()


def spread(function: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[R]:
    """Results in order, from the cluster or else from threads. The function must hold all that it needs."""
    cluster = _cluster.get()
    return cluster.map(function, items) if cluster else stream_map(function, items, workers)


def spread_blocks(function: Callable[[Corpus], R], corpus: Corpus, tokens: int, workers: int) -> Iterator[R]:
    """`spread` over blocks of about this many tokens. The vocabulary travels once, and not with each."""
    vocabulary, blocks = corpus.vocabulary, ((block.tokens, block.offsets) for _, block in corpus.blocks(tokens))
    return spread(lambda arrays: function(Corpus(*arrays, vocabulary)), blocks, workers)


def despite_lost_workers(work: Callable[[], R]) -> R:
    """Call `work` again after each loss. It gives the same result, and picks up at its last checkpoint."""
    for _ in range(MOST_LOSSES):
        try:
            return work()
        except WorkerLost:
            log.warning("A Dask worker was lost. Its blocks go to the others.")
    return work()
