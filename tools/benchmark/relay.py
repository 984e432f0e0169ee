"""A relay on loopback that delays what passes through it, and can be cut. Tests and the benchmark use it."""

import queue
import socket
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, port: int, one_way_seconds: float) -> None:
        self.port = port
        self.delay = one_way_seconds
        self.is_cut = False
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self) -> None:
        while True:
            near = self.listener.accept()[0]
            far = socket.socket()
            if far.connect_ex(("127.0.0.1", self.port)) != 0:
                near.close()
                continue
            for source, sink in [(near, far), (far, near)]:
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                on_the_way: queue.Queue[tuple[float, bytes]] = queue.Queue()
                threading.Thread(target=self._read, args=(source, on_the_way), daemon=True).start()
                threading.Thread(target=self._write, args=(on_the_way, sink), daemon=True).start()

    def _read(self, source: socket.socket, on_the_way: queue.Queue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 16):
                on_the_way.put((time.monotonic() + self.delay, data))
        on_the_way.put((0, b""))

    def _write(self, on_the_way: queue.Queue[tuple[float, bytes]], sink: socket.socket) -> None:
        with suppress(OSError):
            for due, data in iter(on_the_way.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                if not self.is_cut:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
