"""Far trees as cards, against the meshes that they stand for."""
import pytest

from program import render

GROVE = {"scene": "terrain", "noise.octaves": 1, "terrain.vertices": 41, "terrain.spacing": 3,
         "terrain.height": 1, "water.level": 0, "sun.shadows": "off", "sky.clouds": 0,
         "orbit.elevation": 15, "orbit.distance": 1.6, "color.gradient": "0 #ff00ff, 1 #ff00ff"}
TREES = {"density": 0.015, "threshold": 0, "heights": "0 10", "slopes": "0 90", "size": 4}


def grove(species, keys):
    trees = {f"{species}.{key}": value for key, value in TREES.items()}
    return render({**GROVE, **trees, **keys}, size=(320, 180))


@pytest.mark.parametrize("species, heading", [("palm", 0), ("camphor", 130), ("pine", 270)])
def test_cards_hide_as_much_ground_as_meshes_from_any_side(species, heading):
    """The ground is magenta, so what trees cover loses its red and blue."""
    bare, meshes, cards = (grove(species, {"orbit.heading": heading, **keys})
                           for keys in ({f"{species}.density": 0}, {}, {"terrain.tree_cards": 100}))
    assert (cards != meshes).any(-1).mean() > 0.01
    assert (cards - bare).sum((0, 1)) == pytest.approx((meshes - bare).sum((0, 1)), rel=0.2)


@pytest.mark.parametrize("keys", [{"terrain.tree_cards": 5},
                                  {"terrain.tree_cards": 100, "orbit.elevation": 70}])
def test_trees_that_are_larger_or_seen_from_above_stay_meshes(keys):
    assert (grove("pine", keys) == grove("pine", {**keys, "terrain.tree_cards": 0})).all()
