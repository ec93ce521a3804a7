"""A bundle compiles alone, and behaves as its source does."""
import random
import subprocess

import pytest

MAIN = 'int main(void) { return 0; }\n'


def tokens(ws, file, *flags):
    command = ["gcc", "-E", "-P", "-w", *flags, file]
    return subprocess.run(command, cwd=ws.root, check=True, capture_output=True, text=True).stdout.split()


def assert_same_as_bundle(ws, *macro_sets):
    finished = ws.grader("bundle", "a.c", "--flags", "-Ilib")
    assert finished.status == 0, finished
    ws.write("far/away.c", finished.out)
    for macros in macro_sets:
        assert tokens(ws, "far/away.c", *macros) == tokens(ws, "a.c", "-Ilib", *macros)
    return finished.out


def test_comments_conditions_and_guards(ws):
    ws.write("lib/all", '#include "sub/once.h"\n#include <guarded.h> /* two\nlines */')
    ws.write("lib/sub/once.h", '\ufeff#pragma once\r\n#ifndef N\r\n#define N 3\r\n#endif\r\nint once;\r\n')
    ws.write("lib/guarded.h", '#if !defined(G)\n#define G\n#include "all"\nint guarded;\n#endif')
    ws.write("list.def", "X(p) X(q)\n")
    ws.write(
        "a.c",
        '#include <stddef.h>\n/*\n#include "list.def"\n*/\n// #include "list.def"\n#define N 4\n'
        '#ifdef LOCAL\n#include "missing.h"\n#endif\n # include <all>\n#include "lib/sub/../sub/once.h"\n'
        '#define X(n) int n;\n#include "list.def"\n#undef X\n#define X(n) int n##2;\n#include "list.def"\n'
        '#if __has_include("list.def")\nint has;\n#endif\n' + MAIN,
    )
    text = assert_same_as_bundle(ws, [])
    assert text.count("int once;") == text.count("int guarded;") == 1
    assert "#include <stddef.h>" in text and '#include "missing.h"' in text and "pragma" not in text


@pytest.mark.parametrize("seed", range(4))
def test_random_headers_are_preprocessed_alike_under_any_macros(ws, seed):
    dice = random.Random(seed)

    def includes(depth=0):
        text = ""
        for _ in range(dice.randint(0, 2)):
            if depth < 2 and dice.random() < 0.4:
                text += f"#ifdef {dice.choice('AB')}\n{includes(depth + 1)}#else\n{includes(depth + 1)}#endif\n"
            else:
                text += f"#include <h{dice.randrange(5)}.h>\n"
        return text

    for n in range(5):
        body = f"{includes()}int v{n};\n{includes()}"
        ws.write(f"lib/h{n}.h", dice.choice([f"#pragma once\n{body}", f"#ifndef H{n}\n#define H{n}\n{body}#endif\n"]))
    ws.write("a.c", includes() + includes() + "#include <h0.h>\n" + MAIN)
    assert_same_as_bundle(ws, [], ["-DA"], ["-DB"], ["-DA", "-DB"])


@pytest.mark.parametrize(
    "name, source, cause",
    [
        ("a.c", '#include "gone.h"\n' + MAIN, "gone.h"),
        ("a.c", '#include "loop.h"\n' + MAIN, "nested more than 200"),
        ("a.c", '#define H "fine.h"\n#include H\n' + MAIN, "does not compile"),
        ("a.py", "import mine\n", "needs mine.py"),
    ],
)
def test_what_would_not_stand_alone_is_refused(ws, name, source, cause):
    ws.write("loop.h", '#include "loop.h"\n')
    ws.write("fine.h", "")
    ws.write("mine.py", "")
    finished = ws.grader("bundle", ws.write(name, source))
    assert (finished.status, finished.out) == (2, "") and cause in finished.err
