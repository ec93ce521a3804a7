# Follows a checker or an interactor that is a function, and calls it by testlib's protocol.
def _call_for_grader(name: str, takes_seed: bool) -> None:
    import ast
    import os
    import random
    import sys
    import traceback
    import zlib
    from builtins import open

    def read(path: str) -> str:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()

    def end(status: int, message: str) -> None:
        sys.stderr.write(message + "\n")
        sys.exit(status)

    def accepts_by_return(node: ast.AST) -> bool:
        if isinstance(node, ast.Return):
            return node.value is not None and bool(getattr(node.value, "value", True))
        return any(accepts_by_return(part) for part in ast.iter_child_nodes(node) if not hasattr(part, "returns"))

    function = globals().get(name)
    if not callable(function):
        return end(3, "it runs nothing, and has no function called " + name)
    if not __debug__:
        end(3, "Python's -O turns its asserts off")
    test = read(sys.argv[1])
    arguments: "list[object]" = [test]
    if name == "check":
        arguments += [read(sys.argv[2]), read(sys.argv[3])]
    else:
        sys.stdout = os.fdopen(1, "w", buffering=1, encoding="utf-8", closefd=False)
    if takes_seed:
        is_number = test.strip().isdecimal() and len(test) < 100
        seed = int(test) if is_number else zlib.crc32(test.strip().encode())
        random.seed(seed)
        arguments[0] = seed
    try:
        result = function(*arguments)
    except AssertionError as error:
        end(1, str(error) or "failed: " + (traceback.extract_tb(error.__traceback__)[-1].line or "an assert"))
    except Exception as error:
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        end(3, "".join(traceback.format_exception(type(error), error, frames)))
    # Such as a message that was meant to reject.
    if result not in (None, True, False):
        end(3, name + " returned " + repr(result)[:80] + "; use assert, or return True or False")
    if result is None:
        for node in ast.parse(read(__file__)).body:
            if isinstance(node, ast.FunctionDef) and node.name == name and accepts_by_return(node):
                end(3, name + " returned nothing here, and a verdict elsewhere; end it with return True or False")
    sys.exit(0 if result is None or result else 1)
