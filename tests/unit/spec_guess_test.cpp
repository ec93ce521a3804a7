#include <gtest/gtest.h>
#include <algorithm>
#include <cstdint>
#include <grader/random.hpp>
#include <string>
#include <utility>
#include <vector>
#include "spec/guess.hpp"
#include "spec/shrink.hpp"
#include "spec/validate.hpp"
#include "spec_examples.hpp"

namespace grader::spec::test {
namespace {

std::string guessed_line(const Strings& samples) {
    const Guess guessed = guess(samples);
    return guessed.spec ? guessed.spec->one_line() : "none";
}

TEST(SpecGuessing, FindsStructureAndRelations) {
    const std::vector<std::pair<Strings, std::string>> cases{
        {{"3 \r\n10 -4 0\r\n\r\n", "2\n7 7"}, "n:1..10; a[n]:-100..100"},
        {{"2\n3\n5 1 5\n1\n4\n"}, "t:1..10; repeat t { n:1..10; a[n]:1..10 }"},
        {{"4 2\n3 1 4 2\n", "3 3\n2 3 1\n"}, "n:1..50 x:1..n; a[n]:permutation"},
        {{"5\n1 20 20 31 44\n"}, "n:1..50; a[n]:1..100 sorted"},
        {{"2 3\n.#.\n##.\n", "3 2\n..\n#.\n.#\n"}, "n:1..10 x:1..10; repeat n { s:[#.]{x} }"},
        {{"4\n1 2\n3 2\n2 4\n", "2\n2 1\n"}, "n:1..50; tree n"},
        {{"4 3\n1 2\n3 1\n2 3\n", "3 3\n3 2\n1 2\n1 3\n"}, "x:1..10 n:1..x; graph x n simple"},
        {{"3\npush 15\npop\npush 40\n"}, R"(n:1..10; repeat n { either { "push" a:1..100 | "pop" } })"},
        {{"15 4\n12 30\n7 7\n0 0\n"}, R"(repeat 1..10 until "0 0" { x:1..100 y:1..100 })"},
        {{"2\n0 15\n7 0\n", "3\n0 4 4\n12 0 5\n8 6 0\n"},
         "n:1..10; repeat i=1..n { a[n]:0..100; require a[i] == 0 }"},
        {{"2 15\n11 4\n", "3 20\n6 9 5\n"}, "n:1..10 x:n+1..100; a[n]:1..x-1; require sum(a) == x"},
        {{std::string("\0\1", 2)}, "none"},
    };
    for (const auto& [samples, line] : cases) EXPECT_EQ(guessed_line(samples), line);
}

TEST(SpecGuessing, StaysNearTheSamplesFirst) {
    const Guess guessed = guess({"3\n10 40 25\n", "5\n30 12 12 31 18\n"});
    int farthest = 0;
    for (std::uint64_t number = 0; number < 14000; number += number < 50 ? 1 : 87) {
        const GuessedCase drawn = guessed_case(guessed, 1, number).value_or(GuessedCase{"", 9});
        EXPECT_LE(drawn.distance, number < 50 ? 0 : 3);
        farthest = std::max(farthest, drawn.distance);
    }
    EXPECT_EQ(farthest, 3);
    CountingOracle oracle("4\n2000 35 17 9 \n\n", holding(""));
    EXPECT_TRUE(shrink(guessed, oracle));
    EXPECT_EQ(oracle.best(), "1\n1\n");
    EXPECT_FALSE(guessed_case(guess({}), 1, 0));
}

TEST(SpecGuessing, AnySamplesAreValidByTheirGuess) {
    Random random(3);
    const Strings specs = varied_specs();
    for (std::uint64_t round = 0; round < 96; ++round) {
        const Spec spec = parsed(specs[round % specs.size()]);
        Strings samples;
        for (std::uint64_t i = 0; i <= round % 3; ++i) samples.push_back(case_of(spec, 10 + round + i, 2));
        if (round % 5 == 0) samples[0] = damaged(samples[0] + " ", "09-a\"\\] \n\xff", random);
        const Guess guessed = guess(samples);
        for (const std::string& sample : guessed.samples)
            EXPECT_TRUE(!guessed.spec || is_valid(*guessed.spec, sample));
        for (const std::uint64_t number : {0U, 100U, 3000U, 6000U})
            EXPECT_EQ(guessed_case(guessed, round, number).has_value(), !guessed.samples.empty());
    }
}

}  // namespace
}  // namespace grader::spec::test
