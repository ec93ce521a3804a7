// A random spec, printed as a statement, is read back as a spec with the same inputs.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <cstddef>
#include <cstdint>
#include <grader/random.hpp>
#include <string>
#include "base/text.hpp"
#include "spec/spec.hpp"
#include "spec/validate.hpp"
#include "spec_examples.hpp"
#include "statement/statement.hpp"

namespace grader::statement::test {
namespace {

// The same input in four notations.
struct Printed {
    std::string spec;
    std::string english;
    std::string korean;
    std::string block;
    std::string bounds;
};

std::string random_bound(Random& random) {
    return Strings{"9", "50", "1000", "2*10^5", "10^9"}[random.index(5)];
}

void add_line(Printed& printed, char letter, Random& random) {
    const std::string name(1, letter);
    const std::string other(1, static_cast<char>(letter + 1));
    const std::string count = random.index(2) == 0 ? "n" : "m";
    const std::string high = random.index(3) == 0 ? "n" : random_bound(random);
    const auto add = [&](const char* spec, const char* english, const char* korean, const char* block,
                         const char* bounds) {
        const auto filled = [&](const char* text) {
            return fmt::format(fmt::runtime(text), name, other, count, high);
        };
        printed.spec += filled(spec) + "\n";
        printed.english += filled(english) + " ($" + filled(bounds) + "$).\n";
        printed.korean += filled(korean) + " 주어진다. ($" + filled(bounds) + "$)\n";
        printed.block += filled(block) + "\n";
        printed.bounds += "$" + filled(bounds) + "$\n";
    };
    switch (random.index(4)) {
        case 0:
            return add("{0}:0..{3}", "The next line contains an integer ${0}$", "다음 줄에 정수 ${0}$가",
                       "${0}$", "0 \\le {0} \\le {3}");
        case 1:
            return add("{0}[{2}]:1..{3}", "The next line contains ${2}$ integers ${0}_1, \\ldots, {0}_{2}$",
                       "다음 줄에 ${2}$개의 정수 ${0}_i$가", "${0}_1$ $\\cdots$ ${0}_{2}$",
                       "1 \\le {0}_i \\le {3}");
        case 2:
            return add(
                "repeat {2} {{ {0}:-5..{3} }}", "Each of the next ${2}$ lines contains one integer ${0}_i$",
                "다음 ${2}$개의 줄에 ${0}_i$가", "${0}_1$\n$\\vdots$\n${0}_{2}$", "-5 \\le {0}_i \\le {3}");
        default:
            return add("repeat {2} {{ {0}:1..{3} {1}:{0}..{3} }}",
                       "Then ${2}$ lines follow, each with two integers ${0}_i$ and ${1}_i$",
                       "다음 ${2}$개의 줄에 두 정수 ${0}_i$, ${1}_i$가",
                       "${0}_1$ ${1}_1$\n:\n${0}_{2}$ ${1}_{2}$", "1 \\le {0}_i \\le {1}_i \\le {3}");
    }
}

Printed random_input(Random& random) {
    const std::string bounds = "$1 \\le n \\le 40$, $2 \\le m \\le 30$";
    Printed printed{"n:1..40 m:2..30\n",
                    "The first line contains two integers $n$ and $m$ (" + bounds + ").\n",
                    "첫째 줄에 $n$과 $m$이 주어진다. (" + bounds + ")\n", "$n$ $m$\n", bounds + "\n"};
    const std::string letters = "acpx";
    for (std::size_t line = 0, lines = 1 + random.index(letters.size()); line < lines; ++line)
        add_line(printed, letters[line], random);
    return printed;
}

TEST(Statement, ARandomSpecIsReadBack) {
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        Random random(seed);
        const Printed printed = random_input(random);
        const spec::Spec original = spec::test::parsed(printed.spec);
        const std::string sample =
            "Sample Input\n" + spec::test::case_of(original, 50 + seed, 3) + "Sample Output\n1\n";
        for (const std::string& text : {"Input\n" + printed.english, "입력\n" + printed.korean,
                                        "Constraints\n" + printed.bounds + "Input\n" + printed.block}) {
            const Reading reading = read_statement(text + sample, Markup::unknown, {});
            ASSERT_EQ(reading.unread, Strings{}) << text << sample << reading.spec;
            const spec::Spec read = spec::test::parsed(reading.spec);
            for (std::uint64_t index = 0; index < 4; ++index) {
                EXPECT_TRUE(is_valid(read, spec::test::test_of(original, index)))
                    << text << sample << reading.spec;
                EXPECT_TRUE(is_valid(original, spec::test::test_of(read, index)))
                    << text << sample << reading.spec;
            }
        }
    }
}

}  // namespace
}  // namespace grader::statement::test
