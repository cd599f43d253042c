"""Throwaway PostgreSQL, Redis and nginx on free loopback ports.

Each is a context manager, and can be stopped and started again on the same port and files.
"""

import contextlib
import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import time
import warnings
from pathlib import Path

import psycopg
import pytest

from tests.site import ROOT, free_port


def find_program(name, *other_names):
    """The program's path. Without it the test is skipped with a warning, or fails in CI."""
    # Debian keeps these out of a user's PATH.
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    search = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    for each in (name, *other_names):
        if path := shutil.which(each, path=search):
            return path
    reason = f"{name} is not installed, so the tests that need it did not run."
    if os.environ.get("CI"):
        pytest.fail(reason)
    warnings.warn(reason, stacklevel=2)
    return pytest.skip(reason)


class Server:
    program = ""
    stop_signal = signal.SIGTERM
    user = None

    def __init__(self):
        self.path = find_program(self.program)
        self.port, self.process = free_port(), None
        # Not pytest's folder, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix=f"sweeper-{self.program}-"))
        self.folder.chmod(0o755)
        self.log = self.folder / "log"

    def arguments(self):
        raise NotImplementedError

    def probe(self):
        socket.create_connection(("127.0.0.1", self.port), timeout=5).close()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [self.path, *map(str, self.arguments())],
                cwd=self.folder,
                stdout=log,
                stderr=log,
                user=self.user,
                start_new_session=True,
            )
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and self.process.poll() is None:
            with contextlib.suppress(OSError, psycopg.OperationalError):
                self.probe()
                return self
            time.sleep(0.02)
        self.stop()
        raise AssertionError(f"{self.program} did not start:\n{self.log.read_text()[-2000:]}")

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(timeout=60)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(Server):
    """`url` is an empty database, and `new_database()` gives the address of another."""

    program = "postgres"
    stop_signal = signal.SIGINT  # Cuts every connection, as a restart by the system does.

    def __init__(self, durable=False):
        """Only a `durable` one waits for the disk, which matters to a benchmark."""
        super().__init__()
        self.durable, self._databases = durable, 0
        self.url = f"postgres://sweeper@127.0.0.1:{self.port}/postgres"
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        initdb = Path(self.path).with_name("initdb")
        options = ["-Ddata", "-Usweeper", "-Atrust", "-EUTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(
            [initdb, *options], cwd=self.folder, user=self.user, check=True, capture_output=True
        )

    def arguments(self):
        address = ["-h", "127.0.0.1", "-p", self.port, "-k", ""]
        return ["-Ddata", *address, f"--fsync={'on' if self.durable else 'off'}"]

    def probe(self):
        self.execute("SELECT 1")

    def execute(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        self._databases += 1
        server, name = self.url.rpartition("/")[0], f"sweeper_{self._databases}"
        self.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


class Redis(Server):
    program = "redis-server"

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def arguments(self):
        return ["--bind", "127.0.0.1", "--port", self.port, "--save", ""]


class Nginx(Server):
    """deploy/nginx.conf with only its addresses and paths changed. `tls` trusts its certificate."""

    program = "nginx"

    def __init__(self):
        super().__init__()
        self.url = f"https://localhost:{self.port}"
        self.plain_port, self.upstream_ports = free_port(), []
        self.certificate, self.key = self.folder / "certificate.pem", self.folder / "key.pem"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        name = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
        files = ["-keyout", self.key, "-out", self.certificate]
        command = [find_program("openssl"), *request.split(), *name.split(), *files]
        subprocess.run(command, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=self.certificate)

    def before(self, *sites):
        """Name the sites to pass requests to, before starting. They need `url` to start."""
        self.upstream_ports = [site.port for site in sites]
        return self

    def arguments(self):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        log = "log_format upstream '$upstream_addr $uri';"
        main = f"daemon off; pid nginx.pid; events {{}} http {{ {paths} {log}\n{self._site()} }}"
        (self.folder / "nginx.conf").write_text(main)
        return ["-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def _site(self):
        text = (ROOT / "deploy" / "nginx.conf").read_text()
        upstreams = "".join(rf"server 127.0.0.1:{port}\1;" for port in self.upstream_ports)
        for pattern, local in {
            r"server 127\.0\.0\.1:8000(.*);": upstreams,
            r"listen \[::\].*;": "",
            r"listen 80\b": f"listen 127.0.0.1:{self.plain_port}",
            r"listen 443\b": f"listen 127.0.0.1:{self.port}",
            r"ssl_certificate .*;": f"ssl_certificate {self.certificate};",
            r"ssl_certificate_key .*;": f"ssl_certificate_key {self.key};",
            r"sweeper\.example\.org": "localhost",
            r"access_log .*;": rf"\g<0> access_log {self.log} upstream;",
            r"/var/log/nginx": str(self.folder),
        }.items():
            text, count = re.subn(pattern, local, text)
            assert count, f"deploy/nginx.conf has nothing like {pattern}"
        return text
