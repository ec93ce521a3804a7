"""What the tests of grading a class share."""
import csv
import io
import zipfile

from harness import files_in

RIGHT = "print(sum(map(int, input().split())))\n"
WRONG = "print(0)\n"
ONE_TEST = {"1": ("1 2\n", "3\n")}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_all(ws, folder, files):
    for name, content in files.items():
        ws.write(f"{folder}/{name}", content)
    return folder


def moodle(name, number, file):
    return f"{name}_{number}_assignsubmission_file/{file}"


def grade(ws, *exports_and_flags):
    """Words up to the first flag are exports."""
    words = list(exports_and_flags)
    count = next((i for i, word in enumerate(words) if word.startswith("--")), len(words))
    return ws.run(*[word for export in words[:count] for word in ("--submissions", export)], *words[count:])


def totals(finished, status=0):
    """Each student's mark, or None."""
    assert finished.status == status, finished
    return {(row["student"], row["id"]): row["mark"] for row in finished.json["standings"]}


def by_student(finished, status=0):
    assert finished.status == status, finished
    return {(result["student"], result["problem"]): result for result in finished.json["results"]}


def with_roster(ws, roster, *flags, exports=("class",)):
    ws.write("roster.csv", roster)
    return grade(ws, *exports, "--roster", "roster.csv", "--csv", "marks.csv", *flags)


def column(ws, title, name="marks.csv", separator=","):
    heading, *rows = read_csv(ws, name, separator)
    return [row[heading.index(title)] for row in rows]


def pages(ws):
    return {name: content.decode() for name, content in files_in(ws.root / "pages").items()}


def read_csv(ws, name, separator=","):
    with open(ws.root / name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))
