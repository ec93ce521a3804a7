// Usage: bench_compare CHECKER EXPECTED FOUND. The built-in checker alone, to be timed beside cmp.
#include "builtin/compare.hpp"

int main(int argc, char** argv) {
    using namespace grader;
    const auto comparison = argc == 4 ? parse_comparison(argv[1]) : std::nullopt;
    if (!comparison) return 2;
    const auto load = [](const char* path) { return Data::from_file(path); };
    return builtin::compare(load(argv[2]), load(argv[3]), *comparison) ? 1 : 0;
}
