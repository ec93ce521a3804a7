#include <gtest/gtest.h>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>
#include "base/hash.hpp"
#include "base/text.hpp"
#include "spec/validate.hpp"
#include "spec_examples.hpp"

namespace grader::spec::test {
namespace {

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
              "414fced9 836bbd6f ae9cfb13 a5684d9f 71aab56f df0db15d 795f9070 b288e5a9 9ee36b82 77eaf96d "
              "4305240f 4dafdacd 2901ce2e 74fe9228");
}

}  // namespace
}  // namespace grader::spec::test
