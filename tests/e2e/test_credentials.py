"""Tokens, passwords, browser sessions and TLS."""

import http.client
import os
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BINARY, wait_until

PASSWORD = "a long enough password"


def browse(daemon, method, path, body=None, **headers):
    return daemon.request(method, path, body, headers={"Authorization": "", **headers})


def sign_in(daemon, password=PASSWORD, user="u"):
    return browse(daemon, "POST", "/session", {"user": user, "password": password})


@pytest.fixture
def admin(serve, shop):
    daemon = serve(shop).settle()
    daemon.post("/users", name="u", roles=["administrator"], password=PASSWORD)
    return daemon


def test_a_token_can_be_revoked_and_can_expire(admin):
    lasting = admin.post("/tokens", user="u")
    brief = admin.with_token(admin.post("/tokens", user="u", expires_in_seconds=2)["token"])
    offspring = admin.with_token(brief.post("/tokens")["token"])
    assert admin.with_token(lasting["token"]).get("/me")["name"] == "u"
    admin.cli("token", "revoke", lasting["id"])
    assert admin.with_token(lasting["token"]).request("GET", "/me").status == 401
    wait_until(lambda: brief.request("GET", "/me").status == 401)
    assert offspring.request("GET", "/me").status == 401


def test_no_secret_is_stored_shown_or_logged(admin, state):
    token = admin.cli("token", "create", "u").strip()
    sign_in(admin, user=PASSWORD)
    cookie = sign_in(admin).headers["Set-Cookie"].split(";")[0].split("=")[1]
    seen = [admin.request("GET", path).data for path in ("/tokens", "/users", "/audit")]
    seen += [file.read_bytes() for file in [admin.log, *state.glob("catalog.db*")]]
    for secret in token, cookie, PASSWORD, admin.token:
        assert secret.encode() not in b"".join(seen)
    assert state.stat().st_mode & 0o777 == 0o700


def test_a_session_needs_its_csrf_token_for_changes(admin):
    response = sign_in(admin)
    cookie, *attributes = response.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Strict"} <= set(attributes)
    csrf = {"X-CSRF-Token": browse(admin, "GET", "/me", Cookie=f"a=b; {cookie}").json["csrf_token"]}
    assert browse(admin, "POST", "/roles", {"name": "r"}, Cookie=cookie).status == 403
    assert browse(admin, "POST", "/roles", {"name": "r"}, Cookie=cookie, **csrf).status == 201
    assert browse(admin, "DELETE", "/session", Cookie=cookie, **csrf).status == 204
    assert browse(admin, "GET", "/me", Cookie=cookie).status == 401


@pytest.mark.parametrize("change", [{"password": PASSWORD + "!"}, {"disabled": True}])
def test_a_new_password_or_a_disabled_user_ends_sessions(admin, change):
    cookie = sign_in(admin).headers["Set-Cookie"].split(";")[0]
    assert admin.request("PATCH", "/users/u", change).status == 200
    assert browse(admin, "GET", "/me", Cookie=cookie).status == 401
    assert sign_in(admin).status == 401


@pytest.mark.parametrize("user", ["u", "nobody"])
def test_guessing_is_limited_whether_or_not_the_user_exists(admin, user):
    assert [sign_in(admin, "wrong", user).status for _ in range(6)] == [401] * 5 + [429]
    assert sign_in(admin, user=user).status == 429


def test_other_sites_cannot_reach_it(serve, config):
    daemon = serve(*config("[http]\nhosts = ['catalog.example']"))
    for status, headers in [
        (200, {"Host": "localhost:1", "Origin": "http://localhost:1"}),
        (200, {"Host": "Catalog.example", "Origin": "https://catalog.example"}),
        (200, {"Host": "[::1]:8750"}),
        (403, {"Host": "rebound.example"}),
        (403, {"Host": "localhost:1", "Origin": "http://localhost:2"}),
        (403, {"Origin": "null"}),
    ]:
        assert daemon.request("GET", "/me", headers=headers).status == status, headers


def test_there_is_a_way_back_in(admin, serve, state):
    admin.request("PATCH", "/users/admin", {"disabled": True})
    assert admin.request("GET", "/me").status == 401
    admin.stop()
    (state / "admin.token").unlink()
    again = serve()
    assert again.get("/me")["kind"] == "administrator"
    assert again.with_token(admin.token).request("GET", "/me").status == 401


def test_tls(serve, config, tmp_path, state):
    openssl = [
        Path(sys.prefix) / "bin/openssl",
        "req",
        "-x509",
        "-newkey",
        "ed25519",
        "-nodes",
        "-subj",
        "/CN=test",
    ]
    subprocess.run(
        [
            *openssl,
            "-addext",
            "subjectAltName=IP:127.0.0.1",
            "-keyout",
            "key.pem",
            "-out",
            "cert.pem",
        ],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    daemon = serve(*config("[http]\ncertificate = 'cert.pem'\nkey = 'key.pem'"))
    with pytest.raises((ConnectionError, http.client.HTTPException)):
        daemon.get("/health")
    context = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    daemon.connect = lambda: http.client.HTTPSConnection("127.0.0.1", daemon.port, context=context)
    daemon.request("PATCH", "/users/admin", {"password": PASSWORD})
    assert "; Secure" in sign_in(daemon, user="admin").headers["Set-Cookie"]

    command = [BINARY, "user", "list", "--state", state]
    assert subprocess.run(command, capture_output=True).returncode == 1
    trusting = os.environ | {"SSL_CERT_FILE": str(tmp_path / "cert.pem")}
    assert b"admin" in subprocess.run(command, capture_output=True, env=trusting).stdout
    with socket.create_connection(("127.0.0.1", daemon.port)) as silent:
        silent.send(b"\x16\x03")
        assert daemon.stop() == 0


def test_a_session_passes_on_the_expiry_of_the_token_that_began_it(admin):
    brief = admin.post("/tokens", user="u", expires_in_seconds=600)
    cookie = (
        browse(admin, "POST", "/session", {"token": brief["token"]})
        .headers["Set-Cookie"]
        .split(";")[0]
    )
    csrf = {"X-CSRF-Token": browse(admin, "GET", "/me", Cookie=cookie).json["csrf_token"]}
    assert (
        browse(admin, "POST", "/tokens", {}, Cookie=cookie, **csrf).json["expires_at"]
        == brief["expires_at"]
    )


def test_a_key_must_be_the_certificates(dovetail, config, tmp_path):
    for name in "ab":
        request = (
            f"req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout {name}.key -out {name}.pem"
        )
        subprocess.run(
            [Path(sys.prefix) / "bin/openssl", *request.split()],
            cwd=tmp_path,
            check=True,
            capture_output=True,
        )
    done = dovetail(
        "serve", "--listen", "127.0.0.1:0", *config("[http]\ncertificate = 'a.pem'\nkey = 'b.key'")
    )
    assert (done.returncode, "certificate" in done.stderr) == (1, True)
