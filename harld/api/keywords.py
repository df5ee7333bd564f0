"""The keywords of `build` and `run_server`, for type checkers and editors.

A test holds them to the settings, which have the defaults, the limits and the help.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypedDict

from harld.core.settings.inputs import InputKind
from harld.core.settings.run import Stop


class BuildKeywords(TypedDict, total=False):
    max_vectors: int
    pool_vectors: bool
    sense_neighbours: int
    images: Path | str | None
    image_searches: int
    image_rate: float
    image_api: str
    from_: InputKind | None
    hypernyms: Path | str | None
    exclude: Path | str | None
    no_names: bool
    encoding: str
    model: Path | str | None
    encoder: Path | str | None
    preset: Literal["default", "paper"]
    until: Stop | None
    jobs: int
    scheduler: str | None
    ids: Path | str | None
    corrections: Path | str | None
    change_uris: bool
    accept_retirements: bool
    reset: str | Sequence[str]
    language: str
    features: Literal["dependency", "trigram"]
    joint_trigrams: bool
    multiwords: Path | str
    find_multiwords: int
    min_word_count: int | None
    min_pair_count: int | None
    features_per_word: int
    words_per_feature: int
    similarity: Literal["cosine", "shared"]
    neighbours: int
    induction: Literal["distinct", "paper"]
    ego_size: int
    ego_edges: int
    min_cluster_size: int
    min_uses: int
    merge_threshold: float
    join_threshold: float
    min_distinctness: float
    seed: int
    lexicon: Path | str | Sequence[Path | str]
    lexicon_iri: str | Sequence[str]
    babelnet_lemmas: int | None
    babelnet_timeout: float
    linker: Literal["evidence", "paper"]
    link_threshold: float
    type_threshold: float
    gap_threshold: float
    sense_threshold: float
    related_threshold: float
    classes: Literal["confirmed", "patterns"]
    class_threshold: float
    max_related: int
    max_hypernyms: int
    max_clues: int
    base_uri: str
    namespace: str | None
    examples: int
    title: str | None
    description: str | None
    creator: str | None
    contact: str | None
    license: str | None


class ServerKeywords(TypedDict, total=False):
    host: str
    port: int
    workers: int
    timeout: float
    queue: int
    max_memory: int
    max_answer: int
    allow_service: str | Sequence[str]
    babelnet_budget: int
    access_log: bool
