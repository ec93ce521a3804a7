"""The other end of exec/warm_runtime.hpp: compiles the file that each request names last, and runs none of it.

WarmJvm.java describes the requests. An error or a warning ends this, and is left to an ordinary start.
"""
import sys


def receive() -> bytes:
    return sys.stdin.buffer.read(int.from_bytes(sys.stdin.buffer.read(4), "big"))


reply = b"ready"
while True:
    sys.stdout.buffer.write(len(reply).to_bytes(4, "big") + reply)
    sys.stdout.buffer.flush()
    name = receive().split(b"\0")[-2]
    receive()
    with open(name, "rb") as source:
        compile(source.read(), name, "exec")
    reply = b""
