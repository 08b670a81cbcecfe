import json
import zipfile

import numpy as np
import pytest

from rowsight.features.describe import describe
from rowsight.model.weights import ModelError, load_model, save_model
from rowsight.page.html import html_snapshot
from rowsight.page.tree import build_tree
from rowsight.pipeline import extract
from rowsight.resources import SHIPPED_MODEL
from rowsight.result import plain_table
from tests.learn.shops import detail, product


def test_the_shipped_model_is_small_calibrated_and_has_todays_features():
    model = load_model()
    assert SHIPPED_MODEL.stat().st_size < 10_000_000
    assert model.header.calibration
    assert model.header.features == describe(build_tree(html_snapshot("<p>a</p>"))).names


def test_a_model_comes_back_from_its_file(tmp_path):
    model = load_model()
    save_model(model, tmp_path / "copy.npz")
    copy = load_model(tmp_path / "copy.npz")
    assert copy.header == model.header
    np.testing.assert_equal(copy.parameters, model.parameters)
    np.testing.assert_equal(*({name: vars(each) for name, each in one.forests.items()} for one in (copy, model)))


def test_a_model_without_forests_loads_and_reads_a_product(tmp_path):
    arrays = {name: values for name, values in np.load(SHIPPED_MODEL).items() if not name.startswith("forest.")}
    np.savez(tmp_path / "older.npz", **arrays)
    model = load_model(tmp_path / "older.npz")
    assert not model.forests
    assert plain_table(extract(detail(1).snapshot, model)["tables"][0])["rows"][0]["name"] == product(1)["name"]


def test_a_model_without_its_count_of_sites_loads(tmp_path):
    arrays = dict(np.load(SHIPPED_MODEL))
    header = json.loads(str(arrays["header"]))
    del header["sites"]
    np.savez(tmp_path / "older.npz", **arrays | {"header": np.array(json.dumps(header))})
    assert load_model(tmp_path / "older.npz").header.sites == 0


def test_features_are_matched_by_name():
    model = load_model()
    rows = model.for_features(["text.unheard_of", model.header.features[3]]).parameters["input"]
    np.testing.assert_equal(rows, [0 * rows[0], model.parameters["input"][3]])


def newer(arrays):
    return {"header": np.array(json.dumps(json.loads(str(arrays["header"])) | {"version": 2}))}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (newer, "not of format 1"),
        (lambda arrays: {"header": np.array("{")}, "damaged header"),
        (lambda arrays: {"output": arrays["output"][1:]}, "`output` is wrong"),
        (lambda arrays: {"input": arrays["input"] * np.nan}, "`input` is wrong"),
        (lambda arrays: {"words": np.array([{}], object)}, "is damaged"),
        (lambda arrays: {"forest.name.feature": arrays["forest.name.feature"] + 1000}, "forest `name` is wrong"),
        (lambda arrays: {"forest.list.value": arrays["forest.list.value"][:, 1:]}, "forest `list` is wrong"),
        (lambda arrays: {"forest.price.view": arrays["forest.price.view"] + 2}, "forest `price` is wrong"),
        (lambda arrays: {"forest.colour.view": arrays["forest.price.view"]}, "is damaged"),
    ],
)
def test_a_wrong_model_is_refused_with_the_cause(tmp_path, change, message):
    arrays = dict(np.load(SHIPPED_MODEL))
    np.savez(tmp_path / "model.npz", **arrays | change(arrays))
    with pytest.raises(ModelError, match=message):
        load_model(tmp_path / "model.npz")


def test_a_member_that_is_no_array_is_refused(tmp_path):
    with zipfile.ZipFile(SHIPPED_MODEL) as shipped, zipfile.ZipFile(tmp_path / "model.npz", "w") as copy:
        for name in shipped.namelist():
            copy.writestr(name, b"??" if name == "input.npy" else shipped.read(name))
    with pytest.raises(ModelError, match="is damaged"):
        load_model(tmp_path / "model.npz")


@pytest.mark.parametrize("kept", [0, 100, 500_000])
def test_a_cut_off_file_is_refused(tmp_path, kept):
    (tmp_path / "model.npz").write_bytes(SHIPPED_MODEL.read_bytes()[:kept])
    with pytest.raises(ModelError, match="is damaged"):
        load_model(tmp_path / "model.npz")
