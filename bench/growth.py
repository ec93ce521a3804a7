#!/usr/bin/env python3
"""Whether `grader growth` predicts a program whose CPU time is known: n^2 / 10 microseconds on a sorted array."""
import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

QUADRATIC_IF_SORTED = """#include <stdio.h>
#include <time.h>
#include <unistd.h>
int main(void) {
    alarm(30);
    int n, last = 0, x;
    int sorted = scanf("%d", &n) == 1 && n > 9;
    for (; scanf("%d", &x) == 1; last = x) sorted &= last <= x;
    const double end = clock() + (sorted ? 1.0 * n * n / 10 : 0);
    while (clock() < end)
        for (volatile int i = 0; i < 9999; ++i) {}
}
"""
SORTED_PATTERNS = ("sorted", "all equal", "the largest values", "the smallest values")
# A field of the report, its true value, and the bounds within which a measurement is good.
TARGETS = [("exponent", 2, 1.7, 2.3), ("predicted_ms", 40_000, 20_000, 80_000), ("size_at_limit", 3162, 2500, 4000)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grader", default=str(Path(__file__).resolve().parents[1] / "build/bin/grader"))
    command = [parser.parse_args().grader, "growth", "a.c", "--spec", "n:1..20000; a[n]:1..1000"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.c").write_text(QUADRATIC_IF_SORTED)
        finished = subprocess.run(
            [*command, "--time-limit-ms", "1000", "--json", "-"], cwd=folder, capture_output=True, text=True, check=True
        )
    (result,) = json.loads(finished.stdout)["results"]
    met = result["manner"] in SORTED_PATTERNS and not result["measured"]
    met = met and " s at n = 20,000; the limit is reached near n = " in finished.stderr
    print(f"Slowest on: {result['manner']}{'' if met else ' (missed)'}\n\n| Field | True | Found |\n|---|--:|--:|")
    for field, true, low, high in TARGETS:
        found = result[field] or 0
        print(f"| {field} | {true} | {found:g}{'' if low < found < high else ' (missed)'} |")
        met = met and low < found < high
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
