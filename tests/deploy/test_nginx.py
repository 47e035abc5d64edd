"""deploy/nginx.conf and deploy/chaguan.env, with real nginx and TLS in front of two workers."""

import json
import re
import resource
import shutil
import socket
import ssl
from contextlib import ExitStack

import httpx
import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import InvalidStatus
from websockets.uri import parse_uri

from tests.support.certificates import make_certificate
from tests.support.processes import Process, free_port
from tests.support.programs import ROOT, require
from tests.support.sites import PASSWORD, Server
from tests.support.sockets import Socket, deal, play_out
from tests.support.waiting import wait_until

MAIN_CONFIGURATION = """
daemon off; user root; pid nginx.pid; error_log stderr; include limits.conf;
http {
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}
"""


class Nginx(Process):
    api = Server.api

    def __init__(self, folder, workers):
        super().__init__(folder)
        self.url, self.plain_port = f"https://127.0.0.1:{self.port}", free_port()
        make_certificate(folder)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        # websockets' threaded client hangs on about one TLS 1.3 handshake in 1,000, even to bare nginx.
        self.tls_1_2 = ssl.create_default_context(cafile=folder / "fullchain.pem")
        self.tls_1_2.maximum_version = ssl.TLSVersion.TLSv1_2
        self.http = self.client()
        site = re.sub(r"listen \[::\].*", "", (ROOT / "deploy/nginx.conf").read_text())
        for shipped, here in {
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            ":8001": f":{workers[0].port}",
            ":8002": f":{workers[1].port}",
            "/etc/letsencrypt/live/cards.example.com": str(folder),
        }.items():
            assert shipped in site
            site = site.replace(shipped, here)
        (folder / "site.conf").write_text(site)
        shutil.copy(ROOT / "deploy/nginx-limits.conf", folder / "limits.conf")
        (folder / "nginx.conf").write_text(MAIN_CONFIGURATION)

    def client(self):
        return httpx.Client(base_url=self.url, verify=self.tls, trust_env=False, timeout=60)

    def socket_url(self, table_id):
        return f"wss://127.0.0.1:{self.port}/ws/tables/{table_id}/"

    def launch(self):
        usual_limit = [require("prlimit", install="util-linux"), "--nofile=1024:"]
        self._spawn(
            *usual_limit,
            require("nginx", install="nginx"),
            "-p",
            self.folder,
            "-c",
            "nginx.conf",
            "-e",
            "stderr",
        )


@pytest.fixture
def nginx(cluster, tmp_path):
    shipped = dict(re.findall(r"^(\w+)=(.+)", (ROOT / "deploy/chaguan.env").read_text(), re.MULTILINE))
    here = {
        "CHAGUAN_ALLOWED_HOSTS": "127.0.0.1",
        "CHAGUAN_METRICS_TOKEN": "sesame",
        "CHAGUAN_LOG_LEVEL": "info",
        "CHAGUAN_PING_SECONDS": "600",  # the crowd's sockets answer none
    }
    cluster.env |= shipped | here
    proxy = Nginx(tmp_path, cluster.serve_many(2, "--server", "uvicorn")).start()
    yield proxy
    proxy.http.close()
    proxy.kill()


def sockets_on(worker):
    metrics = worker.http.get("/metrics", headers={"Authorization": "Bearer sesame"}).text
    return float(re.search(r"^chaguan_sockets (.*)", metrics, re.MULTILINE)[1])


def sign_in(nginx, visitor):
    """Through the form, as a browser would. Returns the headers that its socket would send."""
    with nginx.client() as browser:
        browser.get("/accounts/sign-in/")
        form = {
            "username": visitor.name,
            "password": PASSWORD,
            "csrfmiddlewaretoken": browser.cookies["csrftoken"],
        }
        reply = browser.post("/accounts/sign-in/", data=form, headers={"Origin": nginx.url})
    assert reply.status_code == 302
    assert all("Secure" in cookie for cookie in reply.headers.get_list("Set-Cookie"))
    return {"Cookie": f"sessionid={reply.cookies['sessionid']}", "Origin": nginx.url}


def check_the_front_door(nginx, workers):
    assert "Strict-Transport-Security" in nginx.http.get("/").headers
    assert nginx.http.get("/metrics", headers={"Authorization": "Bearer sesame"}).status_code == 404
    plain = nginx.http.get(f"http://127.0.0.1:{nginx.plain_port}/")
    assert plain.headers["Location"] == "https://cards.example.com/"
    nginx.http.get("/forged/", headers={"X-Forwarded-For": "203.0.113.9"})
    [logged] = [line for worker in workers for line in worker.log.splitlines() if "/forged/" in line]
    assert json.loads(logged)["client"] == "127.0.0.1"


def hold_a_crowd(nginx, cluster, stack, size=1000):
    """Watchers of ten tables, on sockets that are never read."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10 * size), most))
    people = cluster.players(size // 16 + 1)
    tables = [nginx.api(host, "tables/", {"game": "bazhang"})["id"] for host in people[:10]]
    crowd = []
    for number in range(size):
        handshake = ClientProtocol(parse_uri(nginx.socket_url(tables[number % 10]))).connect()
        handshake.headers.update(people[number // 16].headers)
        plain = socket.create_connection(("127.0.0.1", nginx.port), timeout=60)
        crowd.append(stack.enter_context(nginx.tls.wrap_socket(plain, server_hostname="127.0.0.1")))
        crowd[-1].sendall(handshake.serialize())
    assert {each.recv(12) for each in crowd} == {b"HTTP/1.1 101"}


def check_a_thousand_sockets(nginx, cluster):
    with ExitStack() as stack:
        hold_a_crowd(nginx, cluster, stack)
        assert sum(map(sockets_on, cluster.servers)) == 1000
        assert nginx.http.get("/").is_success
    wait_until(lambda: not any(map(sockets_on, cluster.servers)), "the crowd to go")


def test_nginx_holds_a_crowd_and_carries_a_hand_though_its_worker_is_stopped(cluster, nginx):
    check_the_front_door(nginx, cluster.servers)
    check_a_thousand_sockets(nginx, cluster)
    players = cluster.players(3)
    table_id = nginx.api(players[0], "tables/", {"game": "bazhang", "seats": 3})["id"]
    for player in players[1:]:
        nginx.api(player, f"tables/{table_id}/join/", {})
    browsers = [sign_in(nginx, player) for player in players]
    with pytest.raises(InvalidStatus, match="403"):
        Socket(nginx, table_id, headers=browsers[0] | {"Origin": "https://evil.example"}, ssl=nginx.tls_1_2)

    with ExitStack() as stack:

        def connect():
            return [
                stack.enter_context(Socket(nginx, table_id, headers=each, ssl=nginx.tls_1_2))
                for each in browsers
            ]

        sockets = connect()
        deal(sockets)
        before = sockets[0].act()
        idle, busy = sorted(cluster.servers, key=sockets_on)
        assert (sockets_on(idle), sockets_on(busy)) == (0, 3)
        assert busy.stop() == 0
        after = play_out(connect())
    assert (after["hand"], after["result"]["status"]) == (before["hand"], "finished")
    assert nginx.api(players[0], f"hands/{after['hand']}/")["result"] == after["result"]
