#include "spec/spec.hpp"
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <cstddef>
#include <grader/random.hpp>
#include <optional>
#include <string>
#include <vector>
#include "base/text.hpp"
#include "spec/generate.hpp"
#include "spec/validate.hpp"
#include "spec_examples.hpp"

namespace grader::spec::test {
namespace {

std::string mistakes_in(const std::string& text, const Place& origin = {}) {
    Diagnostics mistakes;
    EXPECT_FALSE(parse(text, origin, mistakes)) << text;
    return shown(mistakes);
}

std::string violation_in(const std::string& spec, const std::string& input) {
    const std::optional<Violation> found = validate(parsed(spec), Data::of(input)).violation;
    return found ? fmt::format("{}:{}: {}", found->line, found->column, found->rule) : "valid";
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
    EXPECT_EQ(mistakes_in("x:-1..1e19"),
              "1:7: this does not fit in 64 bits; describe a big integer as 0..10^100, or digits{1..100}");
}

TEST(SpecParsing, TakesWhatStatementsWrite) {
    struct Example {
        const char* spec;
        const char* valid;
        const char* invalid;
    };
    for (const auto& [spec, valid, invalid] : std::vector<Example>{
             {"n:1..1,000,000", "1000000\n", "1000001\n"},
             {"n:1..max(1,200)", "200\n", "201\n"},
             {"k:7 n:1..min(k*1e5, 200,000)", "7 200000\n", "7 200001\n"},
             {"n:1..9; a[2n]:0..2(n+1)", "1\n4 0\n", "1\n4\n"},
             {"n,m:1..9; a[n][m]:0..5", "2 1\n5\n0\n", "2 1\n5 0\n"},
             {"n,m:1..9; g[n][m]:[.S]; require count(g, \"S\") == 1", "2 2\n..\nS.\n", "2 2\n.S\nS.\n"},
             {"x:(0|1|5) y:(-1|x..9); require x < 5", "1 -1\n", "1 0\n"},
             {"d:(L|R)", "R\n", "U\n"},
             {"repeat 3 { x,y:1..2 }; require distinct(x, y)", "1 1\n1 2\n2 1\n", "1 2\n2 1\n1 2\n"},
             {"h:00..23~\":\"~m:00..59", "07:30\n", "7:30\n"},
             {"n:2..9; a[n]:0..n; require a[1] == 0 and a[n] == n", "3\n0 1 3\n", "3\n0 3 1\n"},
             {"h,w:1..9; g[h][w]:[.#]; require g[h][w] == \".\"", "2 2\n##\n#.\n", "2 2\n..\n.#\n"},
             {"repeat i=1..2 { g[2]:0..9; require g[i] == 0 }", "0 1\n1 0\n", "0 1\n0 1\n"},
             {"p[i=1..2]:1..2; require p != i", "2 1\n", "2 2\n"},
             {"n:00..23", "7\n", "07\n"},
             {"a:[A-Z]~b:[a-z]{0..9}", "Ab\n", "ab\n"},
             {"x:0.000..1 trimmed", "0.25\n", "0.2501\n"},
             {"x:5..10^20", "100000000000000000000\n", "100000000000000000001\n"},
             {"p,q:2..2^62; require prime(p) and gcd(p, q) == 1", "2305843009213693951 6\n",
              "3215031751 6\n"},
             {"n:2..9; a[i=2..n]:1..i-1", "3\n1 2\n", "3\n2 1\n"},
             {"repeat i=1..2 { a[i]:0..9 }", "1\n2 3\n", "1\n2\n"},
             {"tree 3 as u v; require u < v", "1 2\n1 3\n", "1 2\n3 1\n"},
             {"repeat 2 { either { \"A\" | \"B\" } }; require count(\"B\") >= 1", "A\nB\n", "A\nA\n"}}) {
        EXPECT_EQ(violation_in(spec, valid), "valid") << spec;
        EXPECT_NE(violation_in(spec, invalid), "valid") << spec;
    }
    EXPECT_EQ(parsed("# unread: it is prime\nn:1..9  #Unread: odd").unread(),
              (Strings{"it is prime", "odd"}));
}

TEST(SpecBounds, AreReachedOnlyByTheLastValueThatARuleAllows) {
    const Spec spec = parsed("n:1..11; require n % 2 == 0");
    EXPECT_EQ(unreached_in(spec, "8\n"), "n");
    EXPECT_EQ(unreached_in(spec, "10\n"), "");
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
        const std::optional<std::string> drawn = stress_case(*spec, 1, 50, {0, 3}, mistakes);
        EXPECT_TRUE(drawn ? is_valid(*spec, *drawn) : mistakes[0].place.line > 0) << text;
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

}  // namespace
}  // namespace grader::spec::test
