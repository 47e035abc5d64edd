"""What one client may take from a server process, under each web server."""

import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import parse_headers

import httpx
import psutil
import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.platform.server.with_downloads import CHUNK
from tests.support.programs import ROOT
from tests.support.sites import Site
from tests.support.sockets import Socket
from tests.support.waiting import wait_until

MEBIBYTE = 1024 * 1024


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def server(request, tmp_path_factory, migrated_data):
    variables = {
        "DJANGO_SETTINGS_MODULE": f"{__package__}.with_downloads",
        "PYTHONPATH": ROOT,
        "CHAGUAN_PING_SECONDS": 2,
    }
    with closing(Site(tmp_path_factory.mktemp("limits"), data=migrated_data, **variables)) as site:
        yield site.serve("--server", request.param)
        faults = [line for line in site.servers[0].log.splitlines() if "Traceback" in line]
        assert all("the database has gone" in fault for fault in faults)


def begin_post(server, length):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(
        f"POST /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode()
    )
    return connection


def test_a_body_may_have_one_mebibyte(server):
    assert server.http.post("/healthz", content=bytes(MEBIBYTE)).status_code == 200
    refusal = server.http.post("/healthz", content=bytes(MEBIBYTE + 1), headers={"Accept-Language": "en"})
    assert "at most" in refusal.json()["message"]
    assert (refusal.status_code, refusal.json()["code"]) == (413, "too_large")
    form = server.http.post("/healthz", content=bytes(MEBIBYTE + 1), headers={"Accept": "text/html"})
    assert (form.status_code, "请返回" in form.text) == (413, True)


def test_a_body_of_undeclared_length_is_counted(server):
    assert server.http.post("/healthz", content=iter([bytes(MEBIBYTE)] * 3)).status_code == 413


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with begin_post(server, 10**12) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_bodies_that_never_arrive_hold_up_nobody(server):
    with ExitStack() as stack:
        for _ in range(30):
            stack.enter_context(begin_post(server, 10))
        assert server.http.get("/healthz").is_success


def test_a_caller_cannot_move_the_site(server):
    redirect = server.http.get("/admin/", headers={"Daphne-Root-Path": "/elsewhere"})
    assert redirect.headers["Location"].startswith("/admin/login/")


def test_a_crowd_of_requests_all_get_their_answer(server):
    with ThreadPoolExecutor(40) as crowd:
        replies = list(crowd.map(server.http.get, ["/healthz"] * 120))
    assert {reply.status_code for reply in replies} == {200}


def test_replies_keep_their_order_and_their_ends_for_a_client_that_reads_late(server):
    asked = [("GET", 60_000)] * 100 + [("HEAD", 7), ("GET", 0), ("GET", 200_000), ("GET", 3)]
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        for method, size in asked:
            connection.sendall(f"{method} /whole?bytes={size} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        time.sleep(1)  # until the kernel's buffers are full
        stream = connection.makefile("rb")
        for method, size in asked:
            assert stream.readline() == b"HTTP/1.1 200 OK\r\n"
            assert parse_headers(stream)["Content-Length"] == str(size)
            assert method == "HEAD" or stream.read(size) == b"x" * size


@pytest.mark.parametrize("ending", ["HTTP/1.0", "HTTP/1.1\r\nConnection: close"])
def test_a_connection_for_one_request_is_closed_after_its_reply(server, ending):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(f"GET /whole?bytes=3 {ending}\r\nHost: localhost\r\n\r\n".encode())
        assert connection.makefile("rb").read().endswith(b"\r\n\r\nxxx")


def test_a_download_is_made_only_as_fast_as_it_is_read(server):
    counts = []

    def has_paused():
        counts.append(int(server.http.get("/chunks-made").text))
        assert counts[-1] < 500
        return counts[-3:] == [counts[-1]] * 3

    with server.http.stream("GET", "/endless", headers={"Accept-Encoding": "identity"}) as download:
        wait_until(has_paused, "the download to wait for its reader")
        assert any(download.num_bytes_downloaded > (counts[-1] + 5) * len(CHUNK) for _ in download.iter_raw())


def test_one_caller_cannot_take_every_place_for_downloads(server):
    greedy, modest = server.site.players(2)
    with ExitStack() as unread:

        def begin(visitor):
            headers = visitor.cookie | {"Accept-Encoding": "identity", "Accept-Language": "zh-TW"}
            return unread.enter_context(server.http.stream("GET", "/endless", headers=headers))

        replies = [begin(greedy) for _ in range(4)]
        assert [reply.status_code for reply in replies] == [200, 200, 503, 503]
        assert "下載太多" in replies[-1].read().decode()
        assert begin(modest).status_code == 200


def test_a_download_that_fails_half_way_is_seen_to_fail(server):
    with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
        server.http.get("/failing")
    assert server.http.get("/healthz").is_success


@pytest.fixture
def table(server):
    host = server.site.player()
    return server.api(host, "tables/", {"game": "bazhang"})["id"], host


@pytest.fixture
def deaf_socket(server, table):
    """A player's connection that reads nothing after the handshake."""
    table_id, host = table
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        connection.settimeout(30)
        connection.connect(("127.0.0.1", server.port))
        handshake = ClientProtocol(parse_uri(server.socket_url(table_id))).connect()
        handshake.headers.update(host.headers)
        connection.sendall(handshake.serialize())
        assert connection.recv(12) == b"HTTP/1.1 101"
        yield connection


def is_connected(server, connection):
    held = psutil.Process(server.popen.pid).net_connections()
    return any(each.raddr == connection.getsockname() for each in held)


def test_a_frame_over_64_kibibytes_ends_the_connection(server, table):
    with Socket(server, *table) as player:
        assert player.refusal("chat", text="x" * 65_000) == "too_large"
        with pytest.raises(ConnectionClosed) as closing:
            player.refusal("chat", text="x" * 66_000)
    assert closing.value.rcvd.code == 1009


def test_compression_is_declined(server, table):
    with Socket(server, *table, compression="deflate") as player:
        assert "Sec-WebSocket-Extensions" not in player.connection.response.headers


def test_a_peer_that_answers_no_ping_is_dropped_and_one_that_does_is_kept(server, table, deaf_socket):
    with Socket(server, *table) as quiet:
        wait_until(lambda: not is_connected(server, deaf_socket), "the dead socket to be dropped")
        assert quiet.sync()


def test_a_peer_that_talks_needs_no_ping_until_it_falls_silent(server, deaf_socket):
    for _ in range(25):  # for longer than a ping and its answer may take
        deaf_socket.sendall(Frame(Opcode.TEXT, b'{"type": "ping"}').serialize(mask=True))
        time.sleep(0.2)
    assert is_connected(server, deaf_socket)
    wait_until(lambda: not is_connected(server, deaf_socket), "the silent socket to be dropped")


def test_a_socket_whose_move_waits_on_the_database_is_kept(server, table, deaf_socket):
    with Socket(server, *table) as player:
        player.sync()
        with closing(sqlite3.connect(server.site.data_dir / "chaguan.sqlite3", timeout=60)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            player.send("ready")
            for _ in range(50):
                player.send("ping")
            wait_until(lambda: not is_connected(server, deaf_socket), "a ping to time out")
            time.sleep(1)  # the player's ping was due a little later than that one
        assert player.until(lambda state: state["table"]["seats"][0]["ready"])


def test_a_client_that_talks_but_never_reads_is_dropped_and_holds_up_nobody(server, table, deaf_socket):
    nonsense = Frame(Opcode.TEXT, b'{"type": "%s"}' % (b"x" * 200)).serialize(mask=True)

    def dropped():
        with suppress(OSError):
            deaf_socket.sendall(nonsense * 150)
        return not is_connected(server, deaf_socket)

    with Socket(server, *table) as neighbour:
        wait_until(lambda: neighbour.sync() and dropped(), "the deaf client to be dropped")
