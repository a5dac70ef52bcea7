from itertools import combinations, pairwise
from random import Random

import pytest

from refold.analysis.pictures.layout import Size, layout

SLACK = 1e-6


def random_sizes(count, random):
    return [Size(random.randint(5, 150), random.choice([16, 22, 54])) for _ in range(count)]


@pytest.mark.parametrize("seed", range(60))
def test_nothing_overlaps_edges_point_down_and_the_layout_repeats(seed):
    random = Random(seed)
    sizes = random_sizes(random.randint(1, 18), random)
    order, density = random.sample(range(len(sizes)), len(sizes)), random.choice([0.05, 0.15, 0.4])
    edges = [pair for pair in combinations(order, 2) if random.random() < density]
    placed = layout(sizes, edges)
    assert placed == layout(sizes, edges + edges)
    frames = [
        (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        for (x, y), (width, height) in zip(placed.centres, sizes, strict=True)
    ]
    for left, top, right, bottom in frames:
        assert left >= -SLACK and right <= placed.size.width + SLACK
        assert top >= -SLACK and bottom <= placed.size.height + SLACK
    for a, b in combinations(frames, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]
    assert list(placed.bends) == edges
    for (upper, lower), bends in placed.bends.items():
        heights = [frames[upper][3], *(bend.y for bend in bends), frames[lower][1]]
        assert all(above < below for above, below in pairwise(heights))
        for x, y in bends:
            assert -SLACK <= x <= placed.size.width + SLACK
            assert not any(f[0] <= x <= f[2] and f[1] <= y <= f[3] for f in frames)


@pytest.mark.parametrize("seed", range(20))
def test_a_tree_keeps_its_order_and_has_no_crossing(seed):
    random = Random(seed)
    edges = [(random.randrange(child), child) for child in range(1, 30)]
    centres = layout(random_sizes(30, random), edges).centres
    for (parent, child), (other_parent, later_child) in combinations(edges, 2):
        if parent == other_parent:
            assert centres[child].x < centres[later_child].x
        elif centres[parent].y == centres[other_parent].y:
            is_left = centres[parent].x < centres[other_parent].x
            assert is_left == (centres[child].x < centres[later_child].x)


def test_a_crossing_that_can_be_avoided_is():
    centres = layout([Size(20, 20)] * 5, [(0, 3), (0, 2), (0, 4), (1, 2)]).centres
    assert centres[2].x == max(centre.x for centre in centres[2:]) and centres[0].x < centres[1].x


def test_a_parent_is_centred_on_its_children():
    root, left, right = layout([Size(20, 20)] * 3, [(0, 1), (0, 2)]).centres
    assert root.x == pytest.approx((left.x + right.x) / 2)
