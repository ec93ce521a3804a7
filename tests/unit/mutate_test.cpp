#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "mutate/mutants.hpp"
#include "mutate/switches.hpp"
#include "spec/dice.hpp"

namespace grader::mutate {
namespace {

Strings mutated_lines(const std::string& source, Syntax syntax = Syntax::c) {
    Strings lines;
    for (const Mutant& mutant : find_mutants(source, syntax)) lines.push_back(mutated_line(source, mutant));
    return lines;
}

TEST(Mutate, MakesTheMistakesThatPeopleMake) {
    const Strings lines = mutated_lines(R"(int a[1000];
void f(int n) {
    long long sum = 0;
    for (int i = 0; i < n; ++i)
        sum = (sum + a[i]) % mod;
    if (n > 2 && odd)
        best = max(best, 1LL * n);
})");
    for (const char* wanted :
         {"int a[500];", "int sum = 0;", "long long sum = 1;", "for (int i = 0; i <= n; ++i)",
          "for (int i = 0; i < n - 1; ++i)", "sum = (sum + a[i]) ;", "if (0)", "if (n > 2 )", "if ( odd)",
          "best = min(best, 1LL * n);", "best = max(best, 1 * n);", ";"})
        EXPECT_TRUE(contains(lines, wanted)) << wanted;
}

TEST(Mutate, KnowsPython) {
    const Strings lines =
        mutated_lines("for i in range(1, n):\n    if a or b:\n        seen.clear()\n", Syntax::python);
    for (const char* wanted : {"for i in range(1, n - 1):", "if False:", "if a and b:", "pass"})
        EXPECT_TRUE(contains(lines, wanted)) << wanted;
}

TEST(Mutate, LeavesCommentsLiteralsAndTemplatesAlone) {
    EXPECT_EQ(mutated_lines("#include <a+b.h>\n// 1 < 2\n/* 3 + 4 */ vector<pair<int, int>> v;\n"
                            "auto s = \"1 < 2 \\\" + 3\"; auto r = R\"x(\" 5 )x\"; char c = '1';"),
              Strings{});
    EXPECT_EQ(mutated_lines("# 1 < 2\nprint('''a\n' + 1''')\n", Syntax::python), Strings{});
}

TEST(Mutate, SurvivesAnyText) {
    const Strings pieces =
        split_words(R"(( ) [ ] { } < > >> if for range long 1 1e9 a , ; : = && % " ' # /* R" \ -)");
    spec::Dice dice(1, 0);
    for (int round = 0; round < 2000; ++round) {
        std::string source = round % 2 == 0 ? "f() {" : "";
        for (std::size_t count = dice.index(20); count > 0; --count)
            source += dice.pick(pieces) + (dice.chance(12) ? "\n" : " ");
        const std::vector<Mutant> mutants = find_mutants(source, round % 3 == 0 ? Syntax::python : Syntax::c);
        std::vector<const Mutant*> switched;
        for (const Mutant& mutant : mutants) {
            ASSERT_NE(mutated(source, mutant), source);
            if (mutant.site != Mutant::Site::none) switched.push_back(&mutant);
        }
        ASSERT_GT(with_switches(source, switched).size(), source.size());
    }
}

}  // namespace
}  // namespace grader::mutate
