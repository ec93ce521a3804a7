"""One JVM runs a Java program's cases or quick tests, and another compiles a class. Neither may change a result."""
import shutil

import pytest

from classes import ONE_TEST, by_student, grade, write_all
from harness import c_sum

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="no Java")
MISMATCH = "passed when it was started again"


def java(body, members=""):
    return f"""public class Main {{
    static int runs;
    static boolean isWarm() {{ return new Throwable().getStackTrace().length > 2; }}
    {members}
    public static void main(String[] arguments) throws Exception {{
        String[] words = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine().split(" ");
        long a = Long.parseLong(words[0]), b = Long.parseLong(words[1]);
        {body}
    }}
}}"""


def stress(ws, source, *arguments, cases):
    flags = ["--spec", "a:0..999 b:0..999", "--reference", ws.write("r.c", c_sum()), "--cases", cases, "--seed", 1]
    flags += ["--jobs", 1, "--shrink-time", 0, "--json", "-"]
    return ws.grader("stress", ws.write("Main.java", source), *flags, *arguments)


def test_cases_share_a_jvm_but_a_failure_needs_an_ordinary_start(ws):
    finished = stress(ws, java("System.out.println(a + b + (isWarm() ? 1 : 0));"), cases=3)
    assert finished.status == 0 and MISMATCH in finished.err, finished


@pytest.mark.parametrize(
    "body",
    [
        "long sum = a + b + runs++; System.in.close();"
        'new Thread(null, () -> { System.out.println("" + sum); System.out.close(); }, "", 1 << 26).start();',
        'System.out.println(a + b + Long.getLong("seen", 0)); System.setProperty("seen", "1");',
        "Thread late = new Thread(() -> { for (long end = System.nanoTime() + (long) 1e10; System.nanoTime() < end;)"
        ' if (System.out != first) System.out.print("late"); });'
        "first = System.out; late.setDaemon(true); late.start(); System.out.println(a + b);",
        "System.out.println(a + b); if (a % 2 == 0) System.exit(0);",
    ],
    ids=["statics", "properties", "daemon", "exit"],
)
def test_no_case_sees_an_earlier_one(ws, body):
    finished = stress(ws, java(body, "static volatile Object first;"), cases=4)
    assert finished.status == 0 and MISMATCH not in finished.err, finished


@pytest.mark.parametrize(
    "fault, verdict",
    [
        ("for (long end = System.nanoTime() + (long) 2e10; System.nanoTime() < end;) {}", "TLE"),
        ("a += new long[1 << 24].length >> 30;", "MLE"),
        ("throw new Error();", "RE"),
    ],
)
def test_a_fault_after_the_right_answer_shows(ws, fault, verdict):
    source = java(f"System.out.println(a + b); if (a > 500) {{ {fault} }}")
    finished = stress(ws, source, "--time-limit-ms", 600, "--memory-limit-mib", 128, cases=100)
    assert finished.json["failure"]["verdict"] == verdict and MISMATCH not in finished.err


def test_a_students_classes_are_not_seen_by_the_next_compilation(ws):
    ws.problem(ONE_TEST)
    uses_helper = java("System.out.println(Helper.add(a, b));")
    sources = {
        "a": uses_helper + "class Helper { static long add(long a, long b) { return a + b; } }",
        "b": uses_helper + "class Helper { static long add(long a, long b) { return a - b; } }",
        "c": uses_helper,
        "d": java("System.out.println(a + b); Object server = new WarmJvm();"),
    }
    write_all(ws, "class", {f"{name}/Main.java": source for name, source in sources.items()})
    results = by_student(grade(ws, "class", "--jobs", 1))
    assert [results[name, "p"]["verdict"] for name in sources] == ["AC", "WA", "CE", "CE"]
    assert "cannot find symbol" in results["c", "p"]["message"]


def test_in_a_class_only_a_warm_pass_far_inside_its_limits_counts(ws):
    ws.problem({name: (f"{name} 1\n", f"{int(name) + 1}\n") for name in "12"}, time_limit_ms=4000, memory_limit_mib=128)
    tell = 'if (!isWarm()) System.err.print("started");'
    programs = {
        "quick": ("System.out.println(a + b + runs++);", {("AC", "")}),
        "fails_if_warm": ("System.out.println(a + b + (isWarm() ? 1 : 0));", {("AC", "started")}),
        "wrong": ("System.out.println(a);", {("WA", "started")}),
        "large": ("byte[] held = new byte[48 << 20]; System.out.println(a + b + held[0]);", {("AC", "started")}),
    }
    write_all(ws, "class", {f"{name}/Main.java": java(tell + body) for name, (body, _) in programs.items()})
    results = by_student(grade(ws, "class", "--all"))
    for name, (_, expected) in programs.items():
        tests = results[name, "p"]["tests"]
        assert {(test["verdict"], test.get("stderr", "")) for test in tests} == expected, name
        assert all(test["memory_kib"] > 10_000 and test["time_ms"] > 5 for test in tests), tests
