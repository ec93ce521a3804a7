// Usage: extreme N SHAPE DATASETS
//   re      v v ... v -                  one run of Re marks
//   chain   aN ... a2 a1                 one chain of jumps
//   onion   a2 b2 c2 ... c1 b1 a1        types nested N/2 deep
//   ladder  a2 a1v b2 b1v ... z2 z1      Re marks and jumps in turn, all read from the last letter
//   lone    a1 a1 ... a1                 jumps that have no target
#include <grader/random.hpp>

#include <cstddef>
#include <iostream>
#include <string>

#include "type_name.hpp"

std::string mark_at(std::size_t index, std::size_t length, const std::string& shape) {
    if (shape == "re") return index + 1 < length ? "v" : "-";
    if (shape == "lone") return "a1";
    if (shape == "chain") return "a" + std::to_string(length - index);
    const std::size_t pairs = length / 2;
    if (index == 2 * pairs) return "-";
    if (shape == "onion")
        return index < pairs ? type_name(index) + "2" : type_name(2 * pairs - 1 - index) + "1";
    return type_name(index / 2) + (index % 2 == 0 ? "2" : index + 1 < length ? "1v" : "1");
}

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    const grader::Random arguments(argc, argv);
    const auto length = static_cast<std::size_t>(arguments.integer_argument(1));
    const std::string& shape = arguments.argument(2);
    if (shape != "re" && shape != "chain" && shape != "onion" && shape != "ladder" && shape != "lone") {
        std::cerr << "unknown shape " << shape << '\n';
        return 2;
    }
    for (long long datasets = arguments.integer_argument(3); datasets > 0; --datasets) {
        std::cout << length << '\n';
        for (std::size_t index = 0; index < length; ++index)
            std::cout << mark_at(index, length, shape) << '\n';
    }
    std::cout << "0\n";
}
