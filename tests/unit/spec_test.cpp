#include "spec/spec.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <grader/random.hpp>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "spec/generate.hpp"
#include "spec/guess.hpp"
#include "spec/shrink.hpp"
#include "spec/validate.hpp"

namespace grader::spec {
namespace {

constexpr const char* queries_spec = R"(t:1..1e4
repeat t {
  n:2..2e5 q:1..2e5          # integers
  a[n]:-1e9..1e9
  s:[a-z]{1..n}
  tree n
  repeat q {
    either { "ask" l:1..n r:l..n | "set" i:1..n x:0..10^18 }
  }
}
require sum(n) <= 2e5
)";
constexpr const char* pile_spec =
    R"(q:2..2e5; let pile = 0
repeat q { either { title:[a-z]{1..10}; pile += 1 | if pile > 0 then "READ"; pile -= 1 } }
require count(title) < q)";
constexpr const char* tasks_spec =
    R"(n:1..1e6 k:1..1000; repeat n { either { "A" id:1..n distinct p:0..15 | "B" } }; require count(id) < n)";

Strings varied_specs() {
    return {queries_spec,
            pile_spec,
            tasks_spec,
            "n:1..300; p[n]:permutation; q[n]:permutation from 0; r[n-1]:parents",
            "n:1..300; a[n]:1..400 increasing; b[n]:-5..5 descending; c[n]:1..1e18 distinct",
            "n:1..40 m:1..40; repeat n { row:[.#]{m} }; repeat n { a[m]:0..9 }; require n*m <= 500",
            "n:1..50 m:0..2000; graph n m simple connected w:1..9",
            "n:2..50 m:0..200; graph n m directed acyclic simple from 0",
            "n:1..1e9 m:0..50; graph n m directed",
            "n:1..50 m:0..50; graph n m acyclic",
            "s:brackets{2..200}; big:digits{1..50}; x:-1.50..2 c:(\"L\"|\"R\"); blank; text:[a-z ]{1..40}",
            "repeat 1..30 until \"0 0\" { a:0..3 b:0..3 }",
            "repeat 0..30 until end { n:0..9 a[n]:1..9; require sum(a) <= 20 }",
            "n:1..60; a[n]:0..100; k:0..sum(a); require sum(a) == 100",
            "n:1..99; repeat n { u:1..9 v:1..9 w:[ab]{1..9} distinct; require u != v and (u + v) % 2 == 1 }",
            "k:0..6; a[2^k]:-2^63..2^63-1; s:[01]{1..9}; t:[01]{len(s)}"};
}

Spec parsed(const std::string& text) {
    Diagnostics mistakes;
    const std::optional<Spec> spec = parse(text, {}, mistakes);
    if (!spec) throw MachineError(text + ": " + mistakes[0].message);
    return *spec;
}

Spec narrowed(const std::string& text, const std::string& condition) {
    Diagnostics mistakes;
    const std::optional<Spec> spec = where(parsed(text), condition, {}, mistakes);
    if (!spec) throw MachineError(condition + ": " + mistakes[0].message);
    return *spec;
}

std::string shown(const Diagnostics& diagnostics) {
    Strings lines;
    for (const Diagnostic& one : diagnostics)
        lines.push_back(fmt::format("{}:{}: {}", one.place.line, one.place.column, one.message));
    return join(lines, "\n");
}

std::string mistakes_in(const std::string& text, const Place& origin = {}) {
    Diagnostics mistakes;
    EXPECT_FALSE(parse(text, origin, mistakes)) << text;
    return shown(mistakes);
}

std::string violation_in(const std::string& spec, const std::string& input) {
    const std::optional<Violation> found = validate(parsed(spec), Data::of(input)).violation;
    return found ? fmt::format("{}:{}: {}", found->line, found->column, found->rule) : "valid";
}

std::string case_of(const Spec& spec, std::uint64_t number, int max_level = 6) {
    Diagnostics obstacles;
    const std::optional<Case> drawn = stress_case(spec, 1, number, {0, max_level}, obstacles);
    return drawn ? drawn->input : shown(obstacles);
}

std::string test_of(const Spec& spec, std::uint64_t index) {
    Diagnostics obstacles;
    return draw_test(spec, 1, index, obstacles).value_or(shown(obstacles));
}

std::string unreached_in(const Spec& spec, const std::string& input) {
    const Validation validation = validate(spec, Data::of(input));
    if (validation.violation) return validation.violation->rule;
    Strings names;
    for (const Bound& bound : validation.bounds) {
        if (!bound.reached_high) names.push_back(bound.name);
    }
    return join(names, ",");
}

std::string damaged(std::string text, const std::string& letters, Random& random) {
    const std::size_t at = random.index(text.size());
    const std::size_t length = random.index(3);
    const std::string inserted = random.word(0, 2, letters);
    return text.replace(at, length, inserted);
}

using Fails = std::function<bool(const std::string&)>;

class CountingOracle : public TextOracle {
public:
    CountingOracle(std::string input, Fails fails) : best_(std::move(input)), fails_(std::move(fails)) {}

    const std::string& best() const override { return best_; }

    std::optional<std::size_t> adopt_first(std::size_t count,
                                           const std::function<Variants(std::size_t)>& candidate) override {
        for (std::size_t i = 0; i < count; ++i) {
            for (const auto& variant : candidate(i)) {
                std::string text = variant();
                ++calls;
                if (!is_simpler(text, best_) || !fails_(text)) continue;
                best_ = std::move(text);
                return i;
            }
        }
        return std::nullopt;
    }

    int calls = 0;

private:
    std::string best_;
    Fails fails_;
};

std::string shrunk(const Spec& spec, const std::string& input, const Fails& fails, int max_calls) {
    CountingOracle oracle(input, [&](const std::string& text) {
        EXPECT_TRUE(is_valid(spec, text)) << spec.one_line() << "\n" << text;
        return fails(text);
    });
    EXPECT_TRUE(shrink(spec, oracle));
    EXPECT_LE(oracle.calls, max_calls) << spec.one_line();
    return oracle.best();
}

Fails holding(const std::string& part) {
    return [part](const std::string& text) { return text.find(part) != std::string::npos; };
}

std::string guessed_line(const Strings& samples) {
    const Guess guessed = guess(samples);
    return guessed.spec ? guessed.spec->one_line() : "none";
}

TEST(SpecParsing, NamesThePlaceAndCauseOfEachMistake) {
    EXPECT_EQ(mistakes_in("n:1..9\na[m]:1..5\nb:3..\nc:1..b"),
              "2:3: no earlier field is named \"m\"\n"
              "3:6: expected a number or a name, found the end of the line");
    EXPECT_EQ(mistakes_in("n:5..1", {"config.json", 7, 12}), "7:12: the range of n is empty");
    EXPECT_EQ(mistakes_in("n:1..2 n:1..2"), "1:8: the name n is taken");
    EXPECT_EQ(mistakes_in("n:1..9; repeat n { x:1..2"), "1:26: expected \"}\", found the end of the spec");
    EXPECT_EQ(mistakes_in("n:1..9; require n > 9"), "1:17: no value of n meets n > 9");
    EXPECT_EQ(mistakes_in("a[3]:1..9; b:1..a"),
              "1:17: a has no single value here; use sum(a), min(a) or max(a)");
    EXPECT_EQ(mistakes_in("x:1..1e19"),
              "1:6: this does not fit in 64 bits; describe a big integer as digits{1..100}");
}

TEST(SpecParsing, RefusesWhatIsTooLargeOrDeep) {
    const auto times = [](const std::string& part, std::size_t count) {
        return join(Strings(count, part), "");
    };
    for (const std::string& text :
         {times("#", max_spec_size + 1), "x:" + times("(", 9000), "x:" + times("-", 9000),
          times("repeat 1{", 3000), "x:1 y:x" + times("+x", 9000), times("\"a\";", 5000),
          "x:1; require " + times("min(x,", 3000)})
        EXPECT_NE(mistakes_in(text).find("at most"), std::string::npos) << text.substr(0, 20);
}

TEST(SpecParsing, OneLineMeansTheSame) {
    for (const std::string& text : varied_specs()) {
        const Spec spec = narrowed(text, "1 < 2  # always");
        EXPECT_FALSE(contains(spec.one_line(), '\n'));
        EXPECT_EQ(parsed(spec.one_line()).one_line(), spec.one_line());
        EXPECT_EQ(case_of(parsed(spec.one_line()), 77), case_of(spec, 77));
        EXPECT_EQ(case_of(parsed(spec.text()), 77), case_of(spec, 77));
    }
}

TEST(SpecParsing, DamagedSpecsAreRefusedOrWork) {
    Random random(1);
    const Strings specs = varied_specs();
    for (int round = 0; round < 1500; ++round) {
        const std::string text = damaged(random.pick(specs), "nmq01:.;{}[]()|\"-*/=<\\ \n\xff", random);
        Diagnostics mistakes;
        const std::optional<Spec> spec = parse(text, {}, mistakes);
        EXPECT_EQ(spec.has_value(), mistakes.empty()) << text;
        if (!spec || round % 3 != 0) continue;
        const std::optional<Case> drawn = stress_case(*spec, 1, 50, {0, 3}, mistakes);
        EXPECT_TRUE(drawn ? is_valid(*spec, drawn->input) : mistakes[0].place.line > 0) << text;
    }
}

TEST(SpecValidation, NamesTheFirstBrokenRule) {
    const std::string array = "n:1..3; a[n]:-5..5";
    const std::string graph = "n:1..9 m:0..9; graph n m ";
    const std::vector<Strings> cases{
        {array, "2\n-5 5\n", "valid"},
        {array, "4\n", "1:1: n must be between 1 and 3, found 4"},
        {array, "2\n1\n", "2:2: expected a space and item 2 of 2 in a, found the end of the line"},
        {array, "1\n1 \n", "2:2: expected the end of the line, found a space"},
        {array, "1\n1", "2:2: expected the end of the line, found the end of the input"},
        {array, "1\r\n1\n", "1:2: expected the end of the line, found \"\\r\""},
        {array, "1\n1\n\n", "3:1: expected the end of the input, found the end of the line"},
        {array, "1\n-0\n", "2:1: a must be a plain 64-bit integer, found \"-0\""},
        {array, "01\n1\n", "1:1: n must be a plain 64-bit integer, found \"01\""},
        {array + " sorted", "2\n2 1\n", "2:3: a must be sorted, found 1 after 2"},
        {array + "; require sum(a) <= 3", "2\n2 2\n", "2:3: sum(a) <= 3 must hold"},
        {"x:0.00..1", "0.5\n", "1:1: x must be a number with 2 digits after the point, found \"0.5\""},
        {"s:brackets{2..8}", ")(\n", "1:1: s must be balanced, found \")(\""},
        {"n:1..9; tree n", "4\n1 2\n2 3\n3 1\n", "4:1: an edge must not close a cycle"},
        {graph + "simple", "2 2\n1 2\n2 1\n", "3:1: an edge must not occur twice"},
        {graph + "connected", "9 1\n1 2\n", "2:1: the graph must be connected"},
        {graph + "directed acyclic", "9 2\n1 2\n2 1\n", "2:1: the graph must have no cycle"},
        {pile_spec, "2\nREAD\na\n", "2:1: \"READ\" needs pile > 0"},
        {tasks_spec, "3 1\nA 1 0\nA 1 0\nB\n", "3:3: the values of id must be distinct, found 1 again"},
        {tasks_spec, "1 1\nC\n", "2:1: expected \"A\" or \"B\", found \"C\""},
    };
    for (const Strings& one : cases) EXPECT_EQ(violation_in(one[0], one[1]), one[2]);
}

TEST(SpecValidation, ReportsTheBoundsThatAreReached) {
    const std::string text = "t:1..1e4; repeat t { n:1..2e5 s:[a]{1..2} }";
    EXPECT_EQ(unreached_in(parsed(text), "1\n200000 a\n"), "t,the length of s");
    EXPECT_EQ(unreached_in(narrowed(text, "sum(n) <= 2"), "1\n2 aa\n"), "t");
    EXPECT_EQ(unreached_in(narrowed(text, "sum(n) <= 2"), "2\n1 aa\n1 a\n"), "n");
    EXPECT_EQ(unreached_in(narrowed(text, "sum(n) <= 2"), "1\n1 aa\n"), "t,n,sum(n)");
}

TEST(SpecValidation, ReadsLargeInputsInPlace) {
    const std::string word(2 * mib, 'a');
    EXPECT_EQ(violation_in("s:[a]{1..1e7}", word + "\n"), "valid");
    EXPECT_EQ(violation_in("s:[a]{1..1e7}", word),
              "1:2097153: expected the end of the line, found the end of the input");
}

TEST(SpecGenerating, CasesAreValidAndVaried) {
    for (const std::string& text : varied_specs()) {
        const Spec spec = parsed(text);
        std::set<std::string> seen;
        for (std::uint64_t number = 0; number < 150; ++number) {
            const std::string input = case_of(spec, number, 10);
            ASSERT_TRUE(is_valid(spec, input)) << text << "\n" << input;
            seen.insert(input);
        }
        EXPECT_GT(seen.size(), 60U) << text;
        EXPECT_LT(case_of(spec, 0).size(), 120U) << text;
    }
}

TEST(SpecGenerating, ReachesTheMaximumEarly) {
    const Spec spec = parsed("t:1..1e4; repeat t { n:1..2e5; a[n]:1..9 }; require sum(n) <= 2e5");
    EXPECT_TRUE(case_of(spec, 299, 64).starts_with("1\n200000\n"));
}

TEST(SpecGenerating, AimsAtAConditionsBounds) {
    const std::vector<Strings> cases{
        {pile_spec, "q <= 2000", "2000\n"},
        {tasks_spec, "k == 1 and n < 500", "499 1\n"},
        {queries_spec, "sum(n) <= 500 and q <= 3 and max(a) <= 0", "1\n500 3\n"},
        {"n:1..1e5 m:0..2e5; graph n m connected simple", "m <= 300", "301 300\n"},
        {"n:1..1e5 m:1..1e5; repeat n { a[m]:0..1 }", "n == m and n*m <= 900", "30 30\n"},
        {"n:1..50; repeat n { either { \"a\" x:1..9 | \"b\" y:7 } }", "count(x) == 0", "50\nb 7\nb 7\n"},
    };
    for (const Strings& one : cases) {
        const Spec spec = narrowed(one[0], one[1]);
        EXPECT_EQ(test_of(spec, 0).substr(0, one[2].size()), one[2]);
        for (std::uint64_t number = 0; number < 20; ++number)
            EXPECT_TRUE(is_valid(spec, case_of(spec, number))) << one[1];
    }
    EXPECT_FALSE(is_valid(narrowed("t:2; repeat t { n:1..9 }", "n <= 5"), "2\n5\n6\n"));
}

TEST(SpecGenerating, AnImpossibleDemandIsADiagnostic) {
    const std::string start = ": found no input that meets the spec: ";
    EXPECT_EQ(case_of(parsed("n:5\na[n]:1..3 increasing"), 0), "2:1" + start + "no value is left for a");
    EXPECT_EQ(case_of(parsed("a[1e15]:1..3"), 0), "1:1" + start + "the input would be larger than 256 MiB");
    EXPECT_EQ(case_of(parsed("n:3; graph n 4 simple"), 0),
              "1:6" + start + "no such graph has 3 vertices and 4 edges");
}

// Problems keep tests that are drawn from their specs, so these digests must never change.
TEST(SpecGenerating, TestsStayTheSame) {
    const Strings conditions{"sum(n) <= 300 and sum(q) <= 300", "q <= 300", "n <= 300"};
    const Strings specs = varied_specs();
    Strings digests;
    for (std::size_t i = 0; i < specs.size(); ++i) {
        const Spec spec = i < conditions.size() ? narrowed(specs[i], conditions[i]) : parsed(specs[i]);
        std::string tests;
        for (std::uint64_t index = 0; index < 24; ++index) {
            const std::string input = test_of(spec, index);
            EXPECT_TRUE(is_valid(spec, input)) << specs[i];
            tests += input;
        }
        digests.push_back(digest_of(tests).hex().substr(0, 8));
    }
    EXPECT_EQ(join(digests, " "),
              "46121c6a 1a58094e 3874f8b3 7b8c0958 148e2282 8306b72b f80efdaa df35ae72 "
              "414fced9 836bbd6f ae9cfb13 a5684d9f 71aab56f df0db15d 795f9070 b288e5a9");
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
}  // namespace grader::spec
