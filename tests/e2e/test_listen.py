"""grader listen, with the messages that Competitive Companion sends, and grader add."""
import gzip
import http.client
import json
import os
import pty
import re
import signal
import socket
import subprocess
from contextlib import contextmanager

from harness import c_program, files_in, verdicts

ADD = "print(sum(map(int, input().split())))"


def message(name, tests=(("1 2\n", "3\n"),), size=1, **more):
    return {
        "name": name,
        "group": "Codeforces - Round 1",
        "url": "https://example.org/1/" + name[:1],
        "timeLimit": 1500,
        "memoryLimit": 128,
        "tests": [{"input": given, "output": answer} for given, answer in tests],
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
        "batch": {"id": "batch", "size": size},
        **more,
    }


class Listener:
    def __init__(self, process):
        self.process = process
        self.port = int(re.search(rb"port (\d+)", process.stdout.readline())[1])

    def post(self, body, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            content = json.dumps(body) if isinstance(body, dict) else body
            connection.request("POST", "/", content, {"Content-Type": "application/json", **headers})
            return connection.getresponse().status
        finally:
            connection.close()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        out, err = self.process.communicate(timeout=60)
        assert self.process.returncode == 130
        return out.decode(), err.decode()


@contextmanager
def listening(ws, *arguments):
    with ws.start("listen", "--port", 0, *arguments, bufsize=0) as process:
        try:
            yield Listener(process)
        finally:
            process.kill()


def test_a_contest_goes_from_the_browser_to_five_verdicts(ws):
    ws.write("../settings/grader/config.json", '{"templates": ["start.py", "start.c"]}')
    ws.write("../settings/grader/start.py", ADD)
    mine = c_program('int a; fscanf(fopen("e.in", "r"), "%d", &a); fprintf(fopen("e.out", "w"), "%d", -a);')
    ws.write("e.c", mine)
    files = {"input": {"type": "file", "fileName": "e.in"}, "output": {"type": "file", "fileName": "e.out"}}
    with listening(ws, "--once") as listener:
        for sent in [
            message("A. Sum", [("1 2\n", "3\n"), ("2 2\n", "4\n")], 5),
            message("B - Product", [("2 2\n", "4\n"), ("2 3\n", "6\n")], 5),
            message("C1. \"Easy\" \\ 합", size=5, timeLimit=250.5),
            message("Problem D - Words", [("a b\n", "ab\n")], 5, timeLimit=None, memoryLimit=0),
            message("E: Files", [("5\n", "-5\n")], 5, **files),
        ]:
            assert listener.post(sent, Origin="chrome-extension://abcdef", Host=f"localhost:{listener.port}") == 200
        assert listener.process.wait(60) == 0
        assert "your source is kept" in listener.process.stdout.read().decode()
    assert sorted(path.name for path in ws.root.iterdir()) == ["a.py", "b.py", "c1.py", "d.py", "e.c", "test"]
    assert (ws.root / "e.c").read_text() == mine
    assert verdicts(ws.run("a.py").result) == {"sample-1": "AC", "sample-2": "AC"}
    results = ws.run().json["results"]
    assert [(one["problem"], one["verdict"]) for one in results] == [
        ("a", "AC"), ("b", "WA"), ("c1", "AC"), ("d", "RE"), ("e", "AC")
    ]
    listed = ws.grader("list").out
    assert re.search(r'c1 +C1. "Easy" \\ 합 +251 ms, 128 MiB', listed) and re.search(r"Words +2 s, 256 MiB", listed)


def test_a_corrected_problem_replaces_only_what_listen_wrote(ws):
    with listening(ws, "--language", "python") as listener:
        assert listener.post(message("A. Sum", [("1\n", "1\n"), ("2\n", "2\n"), ("3\n", "3\n")])) == 200
        ws.write("a.py", ADD)
        ws.write("test/a/sample-2.out", "mine\n")
        assert listener.post(message("A. Sum", [("1\n", "7\n"), ("8\n", "8\n")], timeLimit=3000)) == 200
        settings = json.loads((ws.root / "test/a/grader.json").read_text())
        assert settings["time_limit_ms"] == 3000
        edited = json.dumps({**settings, "checker": "tokens"})
        ws.write("test/a/grader.json", edited)
        assert listener.post(message("A. Sum", [("1\n", "7\n"), ("8\n", "8\n")], timeLimit=4000)) == 200
        out, _ = listener.stop()
    assert files_in(ws.root) == {
        "a.py": ADD.encode(),
        "test/a/grader.json": edited.encode(),
        "test/a/sample-1.in": b"1\n",
        "test/a/sample-1.out": b"7\n",
        "test/a/sample-2.in": b"2\n",
        "test/a/sample-2.out": b"mine\n",
    }
    assert "sample-2.out differs" in out and out.count("grader.json differs") == 1


def test_names_choose_no_path_and_nothing_is_overwritten(ws):
    with listening(ws, "--language", "python") as listener:
        assert listener.post(message("A. Sum")) == 200
        ws.write("a.py", ADD)
        ws.write("test/a/sample-1.out", "3 \n")
        before = files_in(ws.root)
        assert listener.post(message("A. Sum")) == 200 and files_in(ws.root) == before
        for name in ["A. Other", "../../up", "/etc/x\n\x1b[2J", "合計", "K-th Sum", "Sample", "x" * 5000]:
            assert listener.post(message(name, [("7\n", "8\n")], url="https://example.org/p/1000")) == 200
        assert listener.post(message("A. Other", [("9\n", "9\n")])) == 200
        assert listener.post(message("F. File", input={"type": "file", "fileName": "../f.in"})) == 400
        assert listener.post(message("G. Guess", interactive=True)) == 200
        out, err = listener.stop()
    assert "\x1b" not in out and "a is another problem" in out and "a file name without a folder" in err
    names = ["1000", "a", "a_other", "a_other_2", "etc_x_n_x1b_2j", "g", "k_th_sum", "problem_sample", "up", "x" * 40]
    assert sorted(path.name for path in (ws.root / "test").iterdir()) == names
    assert before.items() <= files_in(ws.root).items() and os.listdir(ws.root.parent) == ["workspace"]
    ws.write("g.py", ADD)
    interactive = ws.run("g.py")
    assert "AC" not in verdicts(interactive.result).values() and "--interactor" in interactive.out


def test_only_extensions_and_local_programs_are_heard(ws):
    good = json.dumps(message("A. Sum"))
    with listening(ws) as listener:
        for headers in [{"Origin": "https://example.org"}, {"Origin": "null"}, {"Host": "localhost.example.org:80"}]:
            assert listener.post(good, **headers) == 403
        assert listener.post(good, **{"Content-Type": "text/plain"}) == 415
        assert listener.post(gzip.compress(b" " * (17 << 20)), **{"Content-Encoding": "gzip"}) == 413
        for body in ["", "[]", "[" * 1000, '{"name": "A. x"}', '{"name": 1, "tests": []}', good[:-1]]:
            assert listener.post(body) == 400
        # The body of a refused request must not be taken for a request of its own.
        start = "POST / HTTP/1.1\r\nHost: localhost\r\n{}\r\nContent-Length: {}\r\n\r\n"
        inner = start.format("Content-Type: application/json", len(good)) + good
        with socket.create_connection(("127.0.0.1", listener.port), 60) as connection:
            connection.sendall(start.format("Origin: https://example.org", len(inner)).encode())
            assert b"403" in connection.recv(1000)
            try:
                connection.sendall(inner.encode())
                assert b"200 OK" not in b"".join(iter(lambda: connection.recv(1000), b""))
            except ConnectionError:
                pass
        with open("/proc/net/tcp") as table:
            bound = [row[1] for row in map(str.split, table) if row[1].endswith(f":{listener.port:04X}")]
        assert set(bound) == {f"0100007F:{listener.port:04X}"}
        second = ws.grader("listen", "--port", listener.port, timeout=60)
        assert second.status == 2 and "is taken" in second.err
        assert not os.listdir(ws.root)
        assert listener.post(good, Origin="moz-extension://1234") == 200
        assert "https://example.org" in listener.stop()[1]


def add(ws, text, *arguments):
    process = ws.start("add", *arguments, stdin=subprocess.PIPE)
    out, err = process.communicate(text.encode(), timeout=60)
    return process.returncode, (out + err).decode()


def test_a_piped_test_is_added_to_its_own_problem(ws):
    for name in ["a.py", "b.py"]:
        ws.write(name, ADD)
    three = ws.write("three", "3")
    assert add(ws, "1 2\r\n", "a.py", "--answer", three) == (0, "Saved as test/a/added-1.in.\n")
    assert add(ws, "2 2", "a.py") == (0, "Saved as test/a/added-2.in. It has no answer.\n")
    assert add(ws, "2 2\n", "a.py", "--answer", three)[0] == 0
    before = files_in(ws.root)
    assert "already the test" in add(ws, "1 2\n", "a.py")[1]
    assert add(ws, "1 2\n", "a.py", "--answer", "b.py")[0] == 2
    assert add(ws, " \n", "a.py")[0] == 2 and add(ws, "1", "a.py", "--answer", "none")[0] == 2
    assert files_in(ws.root) == before
    assert verdicts(ws.run("a.py").result) == {"added-1": "AC", "added-2": "WA"}
    assert "which problem is b.py for?" in ws.run("b.py").err

    ws.problem(subtasks=[{"name": "all", "points": 100, "tests": ["1", "2"]}])
    assert "needs an answer" in add(ws, "0 3\n", "b.py")[1]
    assert add(ws, "0 3\n", "b.py", "--answer", three)[0] == 0
    assert verdicts(ws.run("b.py").result) == {"1": "AC", "2": "AC", "added-1": "AC"}


def test_a_typed_test_is_added_unless_the_terminal_has_cut_it(ws):
    def typed(text):
        master, slave = pty.openpty()
        with ws.start("add", "a.py", stdin=slave) as process:
            os.write(master, text)
            process.communicate(timeout=60)
        os.close(master)
        os.close(slave)
        return process.returncode

    ws.write("a.py", ADD)
    assert typed(b"1 " * 2100 + b"\n\x04\x04") == 2 and not (ws.root / "test").exists()
    assert typed(b"4 5\n\x049\n\x04") == 0
    assert files_in(ws.root / "test/a") == {"added-1.in": b"4 5\n", "added-1.out": b"9\n"}


def test_a_template_holds_the_title_and_a_title_in_another_script_gives_way_to_the_address(ws):
    ws.write("start.c", "/* {{title}} {{url}} */\n")
    with listening(ws, "--once", "--template", "start.c") as listener:
        assert listener.post(message("덧셈 */ 2", url="https://example.org/problem/28001")) < 300
        listener.process.wait(60)
    assert (ws.root / "28001.c").read_text() == "/* 덧셈 * / 2 https://example.org/problem/28001 */\n"
