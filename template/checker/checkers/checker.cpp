// `grader verify` tries this on the folders beside it.
#include <grader/check.hpp>
#include <string>
#include <vector>

int main(int argc, char** argv) {
    grader::Check check(argc, argv);
    const long long n = std::stoll(check.input.token("n"));  // the spec has checked the input
    std::vector<long long> sums{0};
    while (!check.input.at_end()) sums.push_back(sums.back() + std::stoll(check.input.token("a")));

    const auto read_stretch = [&](grader::Tokens& in) {
        const long long first = in.integer("l", 1, n);
        const long long last = in.integer("r", first, n);
        return sums[static_cast<std::size_t>(last)] - sums[static_cast<std::size_t>(first - 1)];
    };
    const long long best = read_stretch(check.answer);
    const long long found = read_stretch(check.output);
    check.answer.require(found <= best, "the output has a larger sum");
    check.output.require(found == best, "there is a larger sum");
}
