"""Seeded grids of each family, as arrays of characters."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import ndimage, sparse

Array = NDArray[Any]
WALL, OPEN = b"#."
LONGEST_SIDE = 65_535
ROOM = 16


def seeded(seed: int, *names: object) -> Generator:
    """The same numbers for the same names, whatever else is run."""
    return np.random.default_rng([seed, zlib.crc32(repr(names).encode())])


def scattered(share: float) -> Callable[[Generator, int], Array]:
    def walls(random: Generator, side: int) -> Array:
        strewn = random.random((side, side), np.float32) < share
        strewn[:8, :8] = False  # the portal maze starts in this corner
        return strewn
    return walls


def rooms(random: Generator, side: int) -> Array:
    walls = np.zeros((side, side), bool)
    lines = np.arange(ROOM - 1, side - 1, ROOM)
    walls[lines] = walls[:, lines] = True
    corners = np.arange(0, side, ROOM)
    for turned in walls, walls.T:
        doors = corners + random.integers(ROOM - 1, size=(len(lines), len(corners)))
        turned[lines[:, None], np.minimum(doors, side - 1)] = False
    return walls


def maze(random: Generator, side: int) -> Array:
    """A depth-first tree over the even cells. Shuffling their numbers makes it wind."""
    half = (side + 1) // 2
    node = random.permutation(half * half).astype(np.int32).reshape(half, half)
    ends = [np.r_[node[:, :-1].ravel(), node[:-1].ravel()],
            np.r_[node[:, 1:].ravel(), node[1:].ravel()]]
    links = sparse.csr_matrix((np.ones(2 * len(ends[0])), np.c_[ends, ends[::-1]]))
    parent = sparse.csgraph.depth_first_order(links, 0)[1][node]
    walls = np.ones((2 * half - 1,) * 2, bool)
    walls[::2, ::2] = False
    walls[::2, 1::2] = (parent[:, 1:] != node[:, :-1]) & (parent[:, :-1] != node[:, 1:])
    walls[1::2, ::2] = (parent[1:] != node[:-1]) & (parent[:-1] != node[1:])
    return np.pad(walls, (0, side - len(walls)), constant_values=True)


def spiral(_: Generator, side: int) -> Array:
    inward = np.minimum(np.arange(side), np.arange(side)[::-1])
    walls = np.minimum.outer(inward, inward) % 2 == 1
    rings = np.arange(1, side // 2 - 1, 2)
    walls[rings, rings - 1] = True
    walls[rings + 1, rings] = False
    return walls


FAMILIES: dict[str, Callable[[Generator, int], Array]] = {
    "open": scattered(0),
    "sparse": scattered(0.1),
    "scattered": scattered(0.3),
    "rooms": rooms,
    "maze": maze,
    "spiral": spiral,
    "one-row": lambda _, side: np.zeros((1, min(side * side, LONGEST_SIDE)), bool),
    "portals": scattered(0.2),
    "unsolvable": scattered(0.2),
    "weighted": scattered(0.1),
}


@dataclass(frozen=True)
class Grid:
    cells: Array  # [y][x]: '#', and '.' or a cost from '1' to '9'
    spots: Array  # different open [x, y] in random order; in one region, but for "unsolvable"
    start: Array  # these two are far apart, and not among the spots
    goal: Array


@lru_cache(maxsize=2)
def grid_of(family: str, side: int, seed: int) -> Grid:
    random = seeded(seed, family, side)
    walls = FAMILIES[family](random, side)
    labels = ndimage.label(~walls)[0]
    usable = labels == np.bincount(labels[~walls]).argmax()
    if family == "unsolvable":
        walls |= np.eye(side, dtype=bool)[::-1]
    pool = np.flatnonzero(usable & ~walls)[1:]
    chosen = random.choice(pool, min(len(pool), 250_000), replace=False)
    spots = np.c_[chosen % walls.shape[1], chosen // walls.shape[1]]
    start, *_, goal = sorted(spots[:16], key=sum)
    spots = spots[16:]
    if family == "spiral":
        by_depth = np.abs(spots - side / 2).max(axis=1).argsort()
        start, goal = spots[by_depth[[-1, 0]]]
        spots = np.delete(spots, by_depth[[-1, 0]], axis=0)
    ground = digits(random, walls.shape, least=1) if family == "weighted" else np.array(OPEN)
    return Grid(paint(walls, WALL, ground), spots, start, goal)


def digits(random: Generator, shape: tuple[int, ...], least: int = 0) -> Array:
    return random.integers(ord("0") + least, ord("9") + 1, shape, np.uint8)


def paint(walls: Array, wall: int, ground: Array | int) -> Array:
    return np.where(walls, np.uint8(wall), np.asarray(ground, np.uint8))
