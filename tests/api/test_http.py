import gzip
import io
import json
import socket
import zlib

import aiohttp
import psutil
import pytest

from rowsight.demo.catalogue import PRODUCTS
from rowsight.page.snapshot import MAX_BYTES


async def post(http, data, query="", **headers):
    reply = await http.post(f"/v1/extract{query}", data=data, headers=headers)
    return reply.status, await reply.json()


async def test_a_snapshot_gives_the_pages_result(http, snapshot):
    status, result = await post(http, snapshot)
    assert (status, result["kind"], result["url"]) == (200, "list", "https://shop.example/demo/")
    assert result["timings_ms"]["server"] > 0
    rows = result["tables"][0]["rows"]
    assert [(row["name"], row["price"]) for row in rows] == [(item.name, item.price) for item in PRODUCTS[:12]]


async def test_full_cells_on_request(http, snapshot):
    _, result = await post(http, snapshot, "?cells=full")
    price = result["tables"][0]["rows"][0]["cells"]["price"]
    assert (price["value"], price["text"]) == (24, "$24.00")
    assert price["nodes"] and 0 < price["confidence"] <= 1
    assert (await post(http, snapshot, "?cells=all"))[0] == 400


async def test_a_compressed_snapshot_is_read(http, snapshot):
    status, result = await post(http, gzip.compress(snapshot.encode()), **{"Content-Encoding": "gzip"})
    assert (status, result["kind"]) == (200, "list")


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "Bearer ü", "Basic {token}", "{token}"])
async def test_the_token_is_required(server, snapshot, header):
    headers = {"Authorization": header.format(token=server.token)} if header else {}
    async with aiohttp.ClientSession(server.url) as http:
        status, result = await post(http, snapshot, **headers)
    assert status == 401 and "rowsight token" in result["error"]


@pytest.mark.parametrize("path", ["/v1/extract", "/v1/socket", "/v1/health"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "shop.example"},
        {"Host": "127.0.0.1.shop.example"},
        {"Origin": "https://shop.example"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
async def test_web_pages_are_refused_even_with_the_token(http, path, headers):
    reply = await http.request("POST" if "extract" in path else "GET", path, headers=headers)
    assert reply.status == 403
    assert not [name for name in reply.headers if name.lower().startswith("access-control")]


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [(s.family, *s.laddr) for s in sockets if s.status == "LISTEN"] == [
        (socket.AF_INET, "127.0.0.1", server.port)
    ]


def changed(column, index, value):
    def change(snapshot):
        snapshot[column][index] = value

    return change


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (changed("parent", 1, 2), "parent must come before"),
        (changed("text", 1, 10**6), "out of range"),
        (changed("box", 0, float("nan")), "malformed"),
        (changed("strings", 1, "\ud83d"), "malformed"),
        (lambda snapshot: snapshot["flags"].pop(), "differ in length"),
        (lambda snapshot: snapshot.update(version=2), "Update the Rowsight server"),
        (lambda snapshot: snapshot.clear(), "malformed"),
    ],
)
async def test_a_malformed_snapshot_is_named_and_harms_nothing(http, snapshot, change, words):
    broken = json.loads(snapshot)
    change(broken)
    status, result = await post(http, json.dumps(broken))
    assert status == 400 and words in result["error"]
    assert (await post(http, snapshot))[0] == 200


@pytest.mark.parametrize("body", [b"", b"<html>", b"\xff\xfe\x00", b"[" * 5000])
async def test_a_body_that_is_no_snapshot(http, body):
    status, result = await post(http, body)
    assert status == 400 and "malformed" in result["error"]


async def test_a_body_that_is_not_packed_as_it_says(http, snapshot):
    reply = await http.post("/v1/extract", data=snapshot, headers={"Content-Encoding": "gzip"})
    assert reply.status == 400 and "Content-Encoding" in (await reply.json())["error"]
    assert reply.headers["Connection"] == "close"
    assert (await post(http, snapshot))[0] == 200


async def test_a_gzip_bomb_is_refused_without_being_held(server, http, snapshot):
    packer = zlib.compressobj(wbits=31)
    start, piece = (packer.compress(b" " * 2**24) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss
    reply = await http.post("/v1/extract", data=io.BytesIO(start + piece * 63), headers={"Content-Encoding": "gzip"})
    assert reply.status == 413 and "60 MiB" in (await reply.json())["error"]
    assert reply.headers["Connection"] == "close"
    assert process.memory_info().rss - before < 3 * MAX_BYTES
    assert (await post(http, snapshot))[0] == 200


async def test_other_addresses_and_methods(http):
    assert (await (await http.get("/v1/health")).json())["name"] == "rowsight"
    assert (await http.get("/v1/extract")).headers["Allow"] == "POST"
    for path in ("/v2/extract", "/demo/?page=9", "/demo/products/none", "/demo/pictures/none.svg"):
        reply = await http.get(path)
        assert reply.status == 404 and "Not Found" in (await reply.json())["error"]
