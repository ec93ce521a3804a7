#include <gtest/gtest.h>
#include <cstddef>
#include <cstdint>
#include <grader/random.hpp>
#include <string>
#include <utility>
#include "base/text.hpp"
#include "spec/shrink.hpp"
#include "spec/validate.hpp"
#include "spec_examples.hpp"

namespace grader::spec::test {
namespace {

std::string shrunk(const Spec& spec, const std::string& input, const Fails& fails, int max_calls) {
    CountingOracle oracle(input, [&](const std::string& text) {
        EXPECT_TRUE(is_valid(spec, text)) << spec.one_line() << "\n" << text;
        return fails(text);
    });
    EXPECT_TRUE(shrink(spec, oracle));
    EXPECT_LE(oracle.calls, max_calls) << spec.one_line();
    return oracle.best();
}

TEST(SpecShrinking, FindsANeedleInFewCalls) {
    Strings items(200'000, "1000");
    items[123'456] = "777";
    EXPECT_EQ(
        shrunk(parsed("n:1..2e5; a[n]:1..1e9"), "200000\n" + join(items, " ") + "\n", holding("777"), 70),
        "1\n777\n");
    const std::string datasets = "5000\n" + join(Strings(4999, "2\n5 6\n"), "") + "3\n4 777 4\n";
    EXPECT_EQ(shrunk(parsed("t:1..1e4; repeat t { n:1..9; a[n]:1..999 }"), datasets, holding("777"), 70),
              "1\n1\n777\n");
}

TEST(SpecShrinking, KeepsCountsIndexesAndStructure) {
    EXPECT_EQ(
        shrunk(parsed("n:1..9 m:1..9; repeat n { s:[.#x]{m} }"), "3 4\n.#..\n#.x#\n....\n", holding("x"), 50),
        "1 1\nx\n");
    EXPECT_EQ(shrunk(parsed("n:1..9; tree n w:1..99"), "5\n1 2 5\n2 3 6\n3 4 77\n4 5 8\n", holding("77"), 50),
              "2\n1 2 77\n");
    EXPECT_EQ(shrunk(parsed(pile_spec), "6\nab\ncd\nREAD\nxzy\nREAD\nREAD\n", holding("z"), 50),
              "2\nz\nREAD\n");
    EXPECT_EQ(shrunk(parsed(tasks_spec), "4 9\nA 4 3\nB\nA 3 15\nB\n", holding("15"), 50),
              "2 1\nA 1 15\nB\n");
    const auto points_at_needle = [](const std::string& text) {
        const Strings words = split_words(text);
        return words[std::stoul(words.back())] == "77";
    };
    EXPECT_EQ(shrunk(parsed("n:1..9; a[n]:1..99; i:1..n"), "6\n1 2 3 4 77 6\n5\n", points_at_needle, 50),
              "1\n77\n1\n");
}

TEST(SpecShrinking, StopsWhenNothingHelps) {
    const Spec spec = parsed("n:1..2000; a[n]:1..9");
    const auto is_long = [](const std::string& text) { return std::stoi(text) >= 1000; };
    EXPECT_EQ(shrunk(spec, test_of(spec, 0), is_long, 600), "1000\n" + join(Strings(1000, "1"), " ") + "\n");
    CountingOracle invalid("0\n", is_long);
    EXPECT_FALSE(shrink(spec, invalid));
    EXPECT_EQ(invalid.calls, 0);
}

TEST(SpecShrinking, ProposesOnlyValidInputs) {
    Random random(2);
    for (const std::string& text : varied_specs()) {
        const Spec spec = parsed(text);
        for (std::uint64_t number = 50; number < 56; ++number) {
            const std::string input = case_of(spec, number, 4);
            EXPECT_LT(shrunk(spec, input, holding(""), 300).size(), 60U) << text;
            shrunk(
                spec, input, [&](const std::string&) { return random.chance(10); }, 20'000);
            for (int round = 0; round < 10; ++round) {
                CountingOracle oracle(damaged(input + " ", "0129-a( \n", random), holding(""));
                const bool was_valid = is_valid(spec, oracle.best());
                EXPECT_EQ(shrink(spec, oracle), was_valid);
            }
        }
    }
}

}  // namespace
}  // namespace grader::spec::test
