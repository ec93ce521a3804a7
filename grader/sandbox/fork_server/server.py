"""Run as `python THIS SCRIPT ARGUMENTS`. launcher/fork_server.hpp describes what a fork server does."""
import sys

del sys.path[0]
import _socket  # noqa: E402
import atexit  # noqa: E402
import ctypes  # noqa: E402
import gc  # noqa: E402
import os  # noqa: E402

# Importing these reads no input and leaves no state but random's, which each case seeds anew.
PRELOADED = """array bisect cmath collections copy dataclasses datetime decimal enum fractions functools graphlib heapq
io itertools json math operator queue random re statistics string threading time typing argparse""".split()
CLONE = {"x86_64": 56, "aarch64": 220}[os.uname().machine]
CLONE_PARENT_AND_SIGCHLD = 0x8000 | 17
SET_PDEATHSIG, SIGKILL = 1, 9

del os.environ["GRADER_FORK_SERVER"]
script = sys.argv[1]
first_argument = len(sys.argv) - 2
with open(script, "rb") as source:
    code = compile(source.read(), script, "exec", dont_inherit=True)
for name in {name.split(".")[0] for name in code.co_names}.intersection(PRELOADED):
    __import__(name)
own_modules = {name.removesuffix(".py") for name in os.listdir(os.path.dirname(script))}
if not own_modules.isdisjoint(sys.modules):
    sys.exit("a module of the program has the name of one that is loaded")

libc = ctypes.PyDLL(None)
clone, prctl = libc.syscall, libc.prctl
channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, 2)
server = sys.modules["__main__"]
program = sys.modules["__main__"] = type(sys)("__main__")
vars(program).update(__file__=script, __builtins__=sys.modules["builtins"], __cached__=None)
sys.path.insert(0, os.path.dirname(script))
loaded = len(sys.modules)
gc.collect()
gc.freeze()

while (child := clone(CLONE, CLONE_PARENT_AND_SIGCHLD, 0, 0, 0, 0)) > 0:
    pass
if child < 0:
    os._exit(127)

prctl(SET_PDEATHSIG, SIGKILL, 0, 0, 0)
text, ((_, _, rights),), _, _ = channel.recvmsg(4000, 64)
channel.detach()
for stream, received in enumerate(memoryview(rights).cast("i")):
    os.dup2(received, stream)
    os.close(received)
sys.argv = [script, *map(os.fsdecode, text.split(b"\0")[-1 - first_argument:-1])]
if "random" in sys.modules:
    sys.modules["random"].seed()

status = 0
try:
    exec(code, vars(program))
except SystemExit as request:
    if isinstance(request.code, int):
        status = request.code & 255
    elif request.code is not None:
        print(request.code, file=sys.stderr)
        status = 1
except BaseException as error:
    sys.excepthook(type(error), error, error.__traceback__)
    status = 1

# What the interpreter does at its end, less the freeing of all that the server loaded.
try:
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for file in [sys.stdout, sys.stderr]:
        if not getattr(file, "closed", False):
            file.flush()
    if len(sys.modules) > loaded:
        sys.exit(status)
    sys.stdout = sys.__stdout__
    vars(program).clear()
    gc.collect()
    if sys.stdout is not None and not sys.stdout.closed:
        sys.stdout.flush()
except Exception:
    status = 120
os._exit(status)
