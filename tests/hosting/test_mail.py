import socket
from concurrent.futures import ThreadPoolExecutor

from django.urls import reverse

ANSWERS = {b"EHLO": b"250-mock\r\n250 AUTH PLAIN", b"AUTH": b"235 ok", b"DATA": b"354 go on"}


def take_one_message(server):
    """Play a mail server, and give all that it heard."""
    server.settimeout(30)
    heard, in_message = b"", False
    with server.accept()[0] as connection, connection.makefile("rb") as lines:
        connection.sendall(b"220 mock\r\n")
        for line in lines:
            heard += line
            if not in_message or line == b".\r\n":
                connection.sendall(ANSWERS.get(line[:4].upper(), b"250 ok") + b"\r\n")
                in_message = line.upper() == b"DATA\r\n"
    return heard.decode()


def test_a_reset_link_goes_to_the_mail_server_with_the_public_address(configure, client, ada):
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as pool:
        configure(
            SWEEPER_SMTP_URL=f"smtp://site:secret@127.0.0.1:{server.getsockname()[1]}",
            SWEEPER_PUBLIC_URL="https://sweeper.example.org",
        )
        heard = pool.submit(take_one_message, server)
        client.post(
            reverse("account_reset_password"),
            {"email": ada.email},
            secure=True,
            headers={"Host": "localhost:81"},
        )
    assert "AUTH PLAIN AHNpdGUAc2VjcmV0" in heard.result()
    assert "From: Sweeper <sweeper@sweeper.example.org>" in heard.result()
    assert "https://sweeper.example.org/accounts/password/reset/key/" in heard.result()
