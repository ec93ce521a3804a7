"""Run as `python THIS SCRIPT ARGUMENTS`. launcher/fork_server.hpp describes what a fork server does.

A case runs in this module's own namespace and ends as any script does, so all else is local to one function.
"""


def serve() -> None:
    import sys

    # Importing these reads no input and leaves no state but random's, which each case seeds anew.
    preloadable = """array bisect cmath collections copy dataclasses datetime decimal enum fractions functools graphlib
    heapq io itertools json math operator queue random re statistics string threading time typing argparse""".split()
    clone_parent_and_sigchld = 0x8000 | 17
    set_pdeathsig, sigkill = 1, 9
    is_pypy = sys.implementation.name == "pypy"

    if sys.path.pop(0) != __file__.rpartition("/")[0]:
        sys.exit("the interpreter does not look for modules beside its script")
    import _socket
    import atexit
    import gc
    import os

    if is_pypy:
        # Its ctypes takes as long to load as the interpreter.
        ffi = __import__("_rawffi.alt").alt
        system_call = ffi.get_libc().getfunc("syscall", [ffi.types.slong] * 6, ffi.types.slong)
    else:
        # ctypes itself would add a third to the start.
        ffi = __import__("_ctypes")
        address = ffi.dlsym(ffi.dlopen(None), "syscall")

        def system_call(*arguments: int) -> int:
            return int(ffi.call_function(address, arguments))

    clone, prctl = {"x86_64": (56, 157), "aarch64": (220, 167)}[os.uname().machine]
    has_succeeded = False

    def end_without_freeing() -> None:
        """Saves most of a small case's time, where no finalizer could tell the difference."""
        is_plain = has_succeeded and len(sys.modules) == loaded and (sys.stdout, sys.stderr) == streams
        if not is_plain or any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
            gc.unfreeze()  # or the program's globals would never be finalized
            return
        try:
            for stream in streams:
                if not stream.closed:
                    stream.flush()
        except Exception:
            os._exit(120)
        os._exit(0)

    if not is_pypy:
        atexit.register(end_without_freeing)  # first, so that it runs last

    del os.environ["GRADER_FORK_SERVER"]
    script = sys.argv[1]
    first_argument = len(sys.argv) - 2
    with open(script, "rb") as file:
        source = file.read()
    code = compile(source, script, "exec", dont_inherit=True)
    # A variable may have a module's name, and loading what the program does not could hide its missing import.
    imports = b" ".join(line for line in source.splitlines() if line.startswith((b"import ", b"from ")))
    imported = imports.replace(b",", b" ").split()
    for name in preloadable:
        if name in code.co_names and name.encode() in imported:
            __import__(name)
    own_modules = {name.removesuffix(".py") for name in os.listdir(os.path.dirname(script))}
    if not own_modules.isdisjoint(sys.modules):
        sys.exit("a module of the program has the name of one that is loaded")

    channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, 2)
    program = globals()
    del program["serve"]
    program.update(__file__=script, __doc__=None, __loader__=type(program["__loader__"])("__main__", script))
    sys.path.insert(0, os.path.dirname(script))
    loaded, streams = len(sys.modules), (sys.stdout, sys.stderr)
    if is_pypy:
        gc.collect()
    else:
        gc.freeze()

    while (child := system_call(clone, clone_parent_and_sigchld, 0, 0, 0, 0)) > 0:
        pass
    if child < 0:
        os._exit(127)

    system_call(prctl, set_pdeathsig, sigkill, 0, 0, 0)
    text, ((_, _, rights),), _, _ = channel.recvmsg(4000, 64)
    channel.detach()
    for number, received in enumerate(memoryview(rights).cast("i")):
        os.dup2(received, number)
        os.close(received)
    sys.argv = [script, *map(os.fsdecode, text.split(b"\0")[-1 - first_argument:-1])]
    if "random" in sys.modules:
        sys.modules["random"].seed()

    try:
        exec(code, program)
        has_succeeded = True
    except SystemExit as request:
        has_succeeded = request.code is None or (isinstance(request.code, int) and request.code == 0)
        raise
    if not is_pypy and "threading" not in sys.modules and atexit._ncallbacks() == 1:
        end_without_freeing()


serve()
