"""Where a map's places go: as the layout says, or so that distances follow the links' lengths."""

from __future__ import annotations

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from ...grammar.model import types as t
from ...grammar.model.rules import Rules

_PASSES = 300
_EASINGS, _CLEARANCE = 12, 5.5
_MOST_ARRANGED = 400  # places; any more stand in a circle


@frozen
class Link:
    face: int
    ends: tuple[int, int]
    length: int  # its first number, or 0


def links_of(rules: Rules) -> list[Link]:
    faces = [(index, face) for index, face in enumerate(rules.faces) if face.kind == rules.map]
    columns = (x for _, face in faces for x in face.attributes if rules.attributes[x] == t.NUMBER)
    measure = next(columns, "")
    return [
        Link(index, (x["from"][0], x["to"][0]), x.get(measure, (0,))[0])
        for index, face in faces
        for x in [face.attributes]
    ]


def positions(rules: Rules) -> dict[int, tuple[float, float]]:
    """Across and down, from 0 to 100. What the layout leaves out is fitted round the rest."""
    assert rules.places is not None
    places = {place: number for number, place in enumerate(rules.places.labels)}
    pinned = {places[place]: at for place, at in rules.layout.places.items()}
    turns = np.linspace(0, 2 * np.pi, len(places), endpoint=False)
    points = np.column_stack((np.cos(turns), np.sin(turns)))
    if 2 < len(places) <= _MOST_ARRANGED:
        points = _arranged(_distances(rules, places))
    points = 100 * (points - points.min(0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    if len(pinned) > 2:
        padded = np.column_stack((points, np.ones(len(points))))
        mapping = np.linalg.lstsq(padded[list(pinned)], np.array(list(pinned.values())), rcond=None)
        points = np.clip(padded @ mapping[0], 0, 100)
    if len(places) <= _MOST_ARRANGED:
        points = _off_links(points, [[places[x] for x in link.ends] for link in links_of(rules)])
    found = (pinned.get(number, points[number]) for number in places.values())
    return {
        place: (round(float(x), 1), round(float(y), 1))
        for place, (x, y) in zip(places, found, strict=True)
    }


def _off_links(points: NDArray[np.float64], links: list[list[int]]) -> NDArray[np.float64]:
    """A place that lies on a link between two others is eased aside, and the link the other way."""
    for start, end in links * _EASINGS:
        along = points[end] - points[start]
        parts = (points - points[start]) @ along / max(float(along @ along), 1e-9)
        gaps = points - points[start] - parts[:, None] * along
        lengths = np.maximum(np.linalg.norm(gaps, axis=1), 1e-9)
        shortfalls = np.where(
            (parts > 0.05) & (parts < 0.95), np.maximum(_CLEARANCE - lengths, 0), 0
        )
        pushes = gaps * (0.3 * shortfalls / lengths)[:, None]
        points = points + pushes
        points[[start, end]] -= pushes.sum(0) / 2
    return np.clip(points, 0, 100)


def _distances(rules: Rules, places: dict[int, int]) -> NDArray[np.float64]:
    """By the shortest path (Floyd and Warshall). Short links are stretched, to make room."""
    links = links_of(rules)
    usual = max(1.0, float(np.mean([abs(link.length) for link in links] or [1])))
    apart = np.full((len(places), len(places)), np.inf)
    for link in links:
        start, end = (places[place] for place in link.ends)
        apart[start, end] = apart[end, start] = 1 + abs(link.length) / usual
    np.fill_diagonal(apart, 0)
    for via in range(len(places)):
        apart = np.minimum(apart, apart[:, [via]] + apart[[via], :])
    return np.where(np.isinf(apart), apart[np.isfinite(apart)].max() + 2, apart)


def _arranged(apart: NDArray[np.float64]) -> NDArray[np.float64]:
    """Classical multidimensional scaling, refined by stress majorization."""
    centring = np.eye(len(apart)) - 1 / len(apart)
    sizes, axes = np.linalg.eigh(-centring @ apart**2 @ centring / 2)
    points: NDArray[np.float64] = axes[:, :-3:-1] * np.sqrt(np.abs(sizes[:-3:-1]))
    points *= np.where(points[0] > 0, -1, 1)  # An axis may come out pointing either way.
    points += np.random.default_rng(0).normal(0, 0.01, points.shape)  # Twins must start apart.
    weights = np.where(apart > 0, np.maximum(apart, 1) ** -2, 0)
    for _ in range(_PASSES):
        gaps = points[:, None] - points[None]
        lengths = np.maximum(np.linalg.norm(gaps, axis=2), 1e-9)
        wanted = points[None] + gaps * (apart / lengths)[..., None]
        points = (points + (weights[..., None] * wanted).sum(1) / weights.sum(1)[:, None]) / 2
    return points
