"""A phone's Wi-Fi, on loopback: it can swallow traffic without closing anything."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    """An HTTP proxy, so that the browser uses the server's own address. It reaches only that."""

    def __init__(self, port):
        self._port, self._sockets, self._dead = port, [], set()
        self._is_up = True
        self._listener = socket.create_server(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.for_playwright = {"server": address, "bypass": "<-loopback>"}
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def fade(self):
        self._is_up = False
        self._dead.update(self._sockets)

    def recover(self):
        self._is_up = True

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _address = self._listener.accept()
                self._sockets.append(client)
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        with suppress(OSError, ValueError):
            method, target, rest = client.recv(1 << 16).split(b" ", 2)
            if not self._is_up or client in self._dead:
                client.close()  # or the browser would run out of connections
                return
            server = socket.create_connection(("127.0.0.1", self._port))
            self._sockets.append(server)
            if method == b"CONNECT":
                client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                path = urlsplit(target)._replace(scheme=b"", netloc=b"").geturl()
                rest = rest.replace(b"\r\n", b"\r\nConnection: close\r\n", 1)
                server.sendall(b" ".join([method, path, rest]))
            threading.Thread(target=self._pipe, args=[server, client], daemon=True).start()
            self._pipe(client, server)

    def _pipe(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if source not in self._dead:
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)
