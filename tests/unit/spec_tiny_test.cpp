#include <gtest/gtest.h>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include "base/lists.hpp"
#include "spec/dice.hpp"
#include "spec/neighbours.hpp"
#include "spec/spec.hpp"
#include "spec/tiny.hpp"
#include "spec/validate.hpp"
#include "spec_examples.hpp"

namespace grader::spec::test {
namespace {

std::set<std::string> first_tiny(const Spec& spec, std::size_t count) {
    const TinyInputs tiny(spec);
    std::set<std::string> inputs;
    for (std::size_t i = 0; i < count; ++i) {
        const auto input = tiny.at(i);
        if (!input) break;
        EXPECT_TRUE(inputs.insert(*input).second) << *input;
    }
    return inputs;
}

TEST(TinyInputs, HaveEveryShortWordEarly) {
    const std::set<std::string> words = first_tiny(parsed("s:[ab]{1..1000}"), 1100);
    EXPECT_EQ(std::ranges::count(words, std::size_t{9 + 1}, &std::string::size), 512);
}

TEST(TinyInputs, RunOutWithASmallSpec) {
    EXPECT_EQ(first_tiny(parsed("a:-1..1 b:a..1"), 100).size(), 6U);
    EXPECT_EQ(first_tiny(parsed("n:1..3; p[n]:permutation"), 100).size(), 9U);
}

TEST(TinyInputs, AndNeighboursAreValid) {
    for (const std::string& text : varied_specs()) {
        const Spec spec = parsed(text);
        for (const std::string& input : first_tiny(spec, 20)) EXPECT_TRUE(is_valid(spec, input)) << text;
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            Dice dice(seed, 0);
            const auto near = neighbour_of(spec, case_of(spec, 60 + seed), {{1234}, {"ab"}}, dice);
            EXPECT_TRUE(!near || is_valid(spec, *near)) << text;
        }
    }
}

TEST(Neighbours, HaveSpecialNumbers) {
    const Spec spec = parsed("n:1..1e18");
    std::set<std::string> seen;
    for (std::uint64_t seed = 0; seed < 5000; ++seed) {
        Dice dice(seed, 0);
        seen.insert(neighbour_of(spec, "77\n", {{123456789}, {}}, dice).value_or(""));
    }
    for (const char* special :
         {"123456789\n", "123456790\n", "1000000000\n", "4294967296\n", "999999999999999999\n"})
        EXPECT_TRUE(contains(seen, special)) << special;
}

}  // namespace
}  // namespace grader::spec::test
