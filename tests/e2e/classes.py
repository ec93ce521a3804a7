"""What the tests of grading a class share."""
import csv
import io
import zipfile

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


def totals(finished):
    assert finished.status == 0, finished
    return {(row["student"], row["id"]): row["score"] for row in finished.json["standings"]}


def by_student(finished):
    assert finished.status == 0, finished
    return {(result["student"], result["problem"]): result for result in finished.json["results"]}


def read_csv(ws, name, separator=","):
    with open(ws.root / name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))
