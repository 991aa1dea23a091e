"""The whole-picture arithmetic agrees with Pillow, networkx and plain loops."""

import random

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageFilter

from mazesolver.pictures.blobs import blobs_of
from mazesolver.pictures.masks import Mask
from mazesolver.pictures.planes import Plane, highest, lowest


@st.composite
def planes(draw, values=range(128)):
    width, height = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    rng = random.Random(draw(st.integers(0, 2**32)))
    return Plane(width, height, bytes(rng.choices(values, k=width * height)))


def filtered(plane, *filters):
    image = Image.frombytes("L", (plane.width, plane.height), plane.data)
    for each in filters:
        image = image.filter(each)
    return image.tobytes()


def test_every_pair_of_values_compares_rightly():
    first, second = bytes(range(128)) * 128 * 9, bytes(sorted(bytes(range(128)) * 128)) * 9
    assert highest([first, second]) == bytes(map(max, first, second))
    assert lowest([first, second]) == bytes(map(min, first, second))


@given(planes(), st.integers(1, 7))
def test_opening(plane, reach):
    side = 2 * reach + 1
    assert plane.opened(reach).data == filtered(
        plane, ImageFilter.MinFilter(side), ImageFilter.MaxFilter(side)
    )


@given(planes(), st.integers(1, 4))
def test_shrinking_keeps_the_highest_value(plane, factor):
    assert plane.shrunk(factor).data == bytes(
        max(max(plane.row(y)[left : left + factor]) for y in range(top, min(top + factor, plane.height)))
        for top in range(0, plane.height, factor)
        for left in range(0, plane.width, factor)
    )


@given(planes([0] * 15 + [1]), st.integers(1, 9))
def test_growing(plane, reach):
    assert Mask.of(plane).grown(reach).plane().data == filtered(plane, ImageFilter.MaxFilter(2 * reach + 1))


@given(planes([0, 1]), st.booleans())
def test_blobs_are_the_connected_components(plane, diagonal):
    graph = nx.grid_2d_graph(plane.height, plane.width)
    if diagonal:
        graph.add_edges_from([((y, x), (y + 1, x + side)) for y, x in graph for side in (-1, 1)])
    ink = graph.subgraph(divmod(at, plane.width) for at, value in enumerate(plane.data) if value)
    found = [[(y, x) for y, a, b in blob.runs for x in range(a, b)] for blob in blobs_of(plane, diagonal)]
    assert sorted(found) == sorted(map(sorted, nx.connected_components(ink)))
