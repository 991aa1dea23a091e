"""The whole-picture arithmetic agrees with Pillow, networkx and plain loops."""

import random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageFilter

from mazesolver.pictures.raster.blobs import blobs_of
from mazesolver.pictures.raster.masks import Bitmap
from mazesolver.pictures.raster.planes import Plane, highest, lowest
from mazesolver.pictures.raster.projection import Projection, corners_of
from mazesolver.pictures.raster.views import View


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
    assert Bitmap.of(plane).grown(reach).plane().data == filtered(plane, ImageFilter.MaxFilter(2 * reach + 1))


@given(planes([0, 1]), st.booleans())
def test_blobs_are_the_connected_components(plane, diagonal):
    graph = nx.grid_2d_graph(plane.height, plane.width)
    if diagonal:
        graph.add_edges_from([((y, x), (y + 1, x + side)) for y, x in graph for side in (-1, 1)])
    ink = graph.subgraph(divmod(at, plane.width) for at, value in enumerate(plane.data) if value)
    found = [[(y, x) for y, a, b in blob.runs for x in range(a, b)] for blob in blobs_of(plane, diagonal)]
    assert sorted(found) == sorted(map(sorted, nx.connected_components(ink)))


SLANTED = [(31, 12), (170, 30), (188, 141), (9, 120)]


def test_a_projection_meets_its_corners_and_its_inverse_goes_back():
    onto = Projection.onto(SLANTED)
    for corner, place in zip(corners_of(0, 0, 1, 1), SLANTED, strict=True):
        assert onto(*corner) == pytest.approx(place)
        assert onto.inverse(*place) == pytest.approx(corner)


def test_halving_averages():
    image = Image.frombytes("CMYK", (70, 90), random.Random(1).randbytes(4 * 70 * 90))
    pairs = zip(View(70, 90, image.tobytes()).halved.rgba, image.reduce(2).tobytes(), strict=True)
    assert max(abs(ours - theirs) for ours, theirs in pairs) <= 1


def test_straightening_takes_the_pixels_that_pillow_takes():
    places = bytes(value for y in range(150) for x in range(200) for value in (x, y, 0, 0))
    to_original = Projection.onto(SLANTED) @ Projection.scaling(1 / 160, 1 / 110)
    terms = [term / to_original.matrix[8] for term in to_original.matrix[:8]]
    theirs = Image.frombytes("CMYK", (200, 150), places).transform(
        (160, 110), Image.Transform.PERSPECTIVE, terms
    )
    ours = View(200, 150, places).resampled(160, 110, to_original).rgba
    slips = [abs(a - b) for a, b in zip(ours, theirs.tobytes(), strict=True)]
    assert max(slips) <= 1
    assert sum(slips) < len(slips) / 20
