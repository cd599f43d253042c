"""A mail server on loopback that takes one connection, as plain SMTP, STARTTLS or TLS."""

import contextlib
import socket
import ssl
import subprocess
import threading

from tests.stack.servers import find_program

ANSWERS = {
    b"EHLO": b"250-mock\r\n250-STARTTLS\r\n250 AUTH PLAIN",
    b"STAR": b"220 go on",
    b"AUTH": b"235 ok",
    b"DATA": b"354 go on",
}


def make_certificate(path):
    """One file with a key and its self-signed certificate for 127.0.0.1."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    name = "-subj /CN=mail -addext subjectAltName=IP:127.0.0.1"
    command = [find_program("openssl"), *request.split(), *name.split()]
    subprocess.run([*command, "-keyout", path, "-out", path], check=True, capture_output=True)
    return path


class MailServer:
    """After its `with` block, `plain` and `encrypted` hold what it heard in each way."""

    def __init__(self, scheme, certificate, **answers):
        self.scheme, self.plain, self.encrypted = scheme, "", ""
        self.answers = ANSWERS | {verb.encode(): text.encode() for verb, text in answers.items()}
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(30)
        self.url = f"{scheme}://site:secret@127.0.0.1:{self.listener.getsockname()[1]}"
        self.thread = threading.Thread(target=self._serve)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.thread.join()
        self.listener.close()

    def _serve(self):
        with contextlib.suppress(OSError), self.listener.accept()[0] as connection:
            connection.settimeout(30)
            if self.scheme != "smtps":
                connection.sendall(b"220 mock\r\n")
                self.plain = self._converse(connection)
            if self.scheme != "smtp":
                with self.tls.wrap_socket(connection, server_side=True) as secure:
                    if self.scheme == "smtps":
                        secure.sendall(b"220 mock\r\n")
                    self.encrypted = self._converse(secure)

    def _converse(self, connection):
        heard, in_message = b"", False
        with connection.makefile("rb") as lines:
            for line in lines:
                heard += line
                if not in_message or line == b".\r\n":
                    answer = self.answers.get(line[:4].upper(), b"250 ok")
                    connection.sendall(answer + b"\r\n")
                    in_message = line.upper() == b"DATA\r\n"
                    if line.upper() == b"STARTTLS\r\n" or answer.startswith(b"5"):
                        break
        return heard.decode()
