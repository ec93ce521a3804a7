#!/usr/bin/env python3
"""Fails if a C++ file uses a standard name whose header neither it nor one of our own headers in it includes.

Standard headers include fewer of each other with each release, so such a file builds here and not on a newer system.
"""
import re
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OWN_HEADERS = [ROOT / name for name in ["grader", "checkers", "checkers/include", "generators/include"]]

# The names in std, and the macros, that each header declares. One that is under several may come from any of them.
DECLARES = {
    "algorithm": "all_of any_of binary_search clamp copy copy_if count count_if equal fill fill_n find find_if "
    "find_if_not for_each is_sorted lower_bound max max_element min min_element minmax minmax_element mismatch "
    "none_of remove_if replace replace_if reverse rotate sort stable_partition stable_sort transform "
    "unique upper_bound adjacent_find partition_point ranges search",
    "array": "array",
    "atomic": "atomic",
    "bit": "bit_ceil bit_floor bit_width countl_zero countr_zero endian popcount",
    "bitset": "bitset",
    "cctype": "isalnum isalpha isdigit islower isupper",
    "cerrno": "errno",
    "cfloat": "DBL_MAX LDBL_EPSILON",
    "charconv": "chars_format errc from_chars to_chars",
    "chrono": "chrono",
    "climits": "INT_MAX LLONG_MAX LLONG_MIN",
    "cmath": "abs ceil exp fabs floor isfinite isinf isnan llround log log10 lround pow round sqrt",
    "concepts": "same_as",
    "condition_variable": "condition_variable",
    "csignal": "signal",
    "cstddef": "ptrdiff_t",
    "cstdint": "int32_t int64_t intptr_t uint16_t uint32_t uint64_t uint8_t uintmax_t "
    "INT32_MAX INT32_MIN INT64_MAX INT64_MIN SIZE_MAX UINT32_MAX UINT64_MAX",
    "cstdio": "FILE fclose fflush fopen fprintf fputs fread fscanf fwrite getc printf puts scanf setvbuf snprintf "
    "ungetc",
    "cstdlib": "_Exit abort abs atoi atoll exit free getenv strtod strtol strtold strtoll strtoull",
    "cstring": "memchr memcmp memcpy strlen strspn",
    "ctime": "strftime time time_t tm",
    "deque": "deque",
    "exception": "current_exception exception_ptr rethrow_exception",
    "filesystem": "filesystem",
    "fstream": "ifstream",
    "functional": "bind_front function greater greater_equal invoke less not_fn ref",
    "iostream": "cerr cin cout endl ios",
    "istream": "istream streambuf",
    "iterator": "back_inserter distance input_iterator_tag inserter next prev",
    "limits": "numeric_limits",
    "list": "list",
    "map": "map multimap",
    "memory": "make_shared make_unique shared_ptr unique_ptr weak_ptr",
    "mutex": "lock_guard mutex unique_lock",
    "numeric": "accumulate gcd iota",
    "optional": "nullopt nullopt_t optional",
    "queue": "priority_queue queue",
    "random": "mt19937 random_device",
    "regex": "regex regex_constants regex_error regex_search",
    "set": "multiset set",
    "span": "span",
    "sstream": "istringstream ostringstream",
    "stdexcept": "runtime_error",
    "string": "stoi stoul stoull string string_literals to_string u32string stoll",
    "string_view": "string_view string_view_literals",
    "system_error": "errc error_code generic_category",
    "thread": "jthread stop_token this_thread thread",
    "tuple": "apply tie tuple",
    "type_traits": "is_aggregate_v is_arithmetic_v is_enum_v is_floating_point_v is_integral_v is_invocable_v "
    "is_same_v is_scalar_v is_trivially_copyable_v decay_t remove_const_t",
    "unordered_map": "unordered_map",
    "unordered_set": "unordered_set",
    "utility": "exchange in_place",
    "variant": "get_if holds_alternative variant visit",
    "vector": "vector",
}
# These come with any container.
EVERYWHERE = "begin end erase erase_if exception forward get initializer_list move pair size size_t ssize swap".split()
HEADERS_OF = {
    name: [header for header, declared in DECLARES.items() if name in declared.split()]
    for names in DECLARES.values()
    for name in names.split()
}
NOT_CODE = re.compile(r'//[^\n]*|R"(\w*)\(.*?\)\1"|(?<!\w)\'(?:\\.|[^\'\\\n])+\'|"(?:\\.|[^"\\\n])*"', re.DOTALL)
USE = re.compile(r"\bstd::(\w+)|\b(errno|[A-Z0-9]+_(?:MAX|MIN|EPSILON))\b")


@cache
def included_by(file: Path) -> frozenset[str]:
    headers = set()
    for name in re.findall(r'^#include [<"](.+)[>"]', file.read_text(), re.MULTILINE):
        headers.add(name)
        own = [folder / name for folder in [file.parent, *OWN_HEADERS] if (folder / name).is_file()]
        if own:
            headers |= included_by(own[0])
    return frozenset(headers)


def faults_in(file: Path) -> list[str]:
    code = NOT_CODE.sub(lambda match: "\n" * match[0].count("\n"), file.read_text())
    faults: dict[str, int] = {}
    for use in USE.finditer(code):
        name = use[1] or use[2]
        line = code.count("\n", 0, use.start()) + 1
        if name in HEADERS_OF and included_by(file).isdisjoint(HEADERS_OF[name]):
            faults.setdefault(f"{use[0]} needs <{HEADERS_OF[name][-1]}>", line)
        elif use[1] and name not in HEADERS_OF and name not in EVERYWHERE:
            faults.setdefault(f"{use[0]} is not in the table of {Path(__file__).name}; add it", line)
    return [f"{file}:{line}: {fault}" for fault, line in faults.items()]


if __name__ == "__main__":
    sys.exit("\n".join(fault for name in sys.argv[1:] for fault in faults_in(Path(name))) or None)
