"""Laying out a word's clustered ego network.

Each cluster is a ring with one word a row on either side, so that no two labels can overlap.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from harld.core.names import lemma_named
from harld.publish.site.reader import Index
from harld.publish.site.records import Summary

_MOST_CLUSTERS = 6
_WIDTH, _ROW_HEIGHT, _RADIUS, _TOP = 960, 230, 76, 12
_LONGEST_LABEL = 17


class Node(NamedTuple):
    name: str
    label: str
    x: int
    y: int
    side: int  # -1 if its label is on the left, else 1


@dataclass
class Cluster:
    sense: Summary
    x: int
    y: int
    nodes: list[Node]
    spoke: str  # paths are SVG path data
    edges: str = ""


@dataclass
class Picture:
    width: int
    height: int
    radius: int
    ego: Node
    clusters: list[Cluster]
    bridges: str = ""


def draw(lemma: str, senses: list[Summary], index: Index) -> Picture | None:
    """Two words are joined if either is among the other's related words."""
    senses = senses[:_MOST_CLUSTERS]
    if not any(sense.related for sense in senses):
        return None
    height = _ROW_HEIGHT * math.ceil(len(senses) / 2)
    # Clusters stand in pairs on either side of the word; an odd one hangs below them.
    middle = _ROW_HEIGHT * max(len(senses) // 2, 1) // 2 + _TOP
    ego = Node("", _short(lemma), _WIDTH // 2 if len(senses) > 1 else 270, middle, 0)
    clusters = [_cluster(sense, place, len(senses), ego) for place, sense in enumerate(senses)]
    picture = Picture(_WIDTH, height, _RADIUS, ego, clusters)
    placed = [
        (rank, node, cluster)
        for cluster in clusters
        for rank, node in zip(cluster.sense.ranks, cluster.nodes, strict=True)
    ]
    neighbours = index.neighbours(rank for rank, _, _ in placed)
    for count, (rank, node, cluster) in enumerate(placed):
        for other_rank, other, other_cluster in placed[:count]:
            if other_rank in neighbours[rank] or rank in neighbours[other_rank]:
                line = f"M{node.x} {node.y}L{other.x} {other.y}"
                if cluster is other_cluster:
                    cluster.edges += line
                else:
                    picture.bridges += line
    return picture


def _cluster(sense: Summary, place: int, count: int, ego: Node) -> Cluster:
    side = 1 if place % 2 or count == 1 else -1
    is_odd_one_out = count > 1 and place == count - 1 and count % 2
    x = 620 if count == 1 else _WIDTH // 2 + (0 if is_odd_one_out else side * 275)
    y = _ROW_HEIGHT * (place // 2) + _ROW_HEIGHT // 2 + _TOP
    rows, nodes = math.ceil(len(sense.related) / 2), []
    for order, name in enumerate(sense.related):
        rise = _RADIUS * 0.92 * (2 * (order // 2) / (rows - 1) - 1) if rows > 1 else 0
        node_side = 1 if order % 2 else -1
        across = node_side * math.sqrt(_RADIUS**2 - rise**2)
        label = _short(lemma_named(name))
        nodes.append(Node(name, label, round(x + across), round(y + rise), node_side))
    if is_odd_one_out:
        return Cluster(sense, x, y, nodes, f"M{ego.x} {ego.y}V{y - _RADIUS - 44}")
    rim, bend = x - side * _RADIUS, ego.x + side * 40
    return Cluster(sense, x, y, nodes, f"M{ego.x} {ego.y}C{bend} {y} {bend} {y} {rim} {y}")


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
