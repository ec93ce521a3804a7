#include "statement/statement.hpp"
#include <gtest/gtest.h>
#include <cstddef>
#include <cstdint>
#include <grader/random.hpp>
#include <optional>
#include <string>
#include <vector>
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "spec/layout.hpp"
#include "spec/validate.hpp"
#include "spec_examples.hpp"
#include "statement_examples.hpp"

namespace grader::statement::test {
namespace {

Reading read_prose(const std::string& input, const Strings& tests, const std::string& rest = "") {
    return read_statement("Input\n" + input + "\nOutput\n" + rest, Markup::unknown, tests);
}

TEST(Statement, EveryJudgesFormGivesTheSameReading) {
    for (const std::string& page : largest_of_n()) {
        const Reading reading = read_statement(page, Markup::unknown, {});
        EXPECT_EQ(rules_of(reading), "n:1..2*10^5 a[n]:-10^9..10^9") << page;
        EXPECT_EQ(reading.samples, (std::vector<Sample>{{"3\n4 -2 7\n", "7\n"}})) << page;
        EXPECT_EQ(reading.time_limit, 2 * second) << page;
        EXPECT_EQ(reading.memory_limit, 256 * mib) << page;
        EXPECT_EQ(reading.unread, Strings{}) << page;
    }
}

TEST(Statement, SentencesBecomeRules) {
    struct Example {
        const char* text;
        const char* sample;
        const char* rules;
    };
    for (const auto& [text, sample, rules] : std::vector<Example>{
             {"The first line contains t (1 <= t <= 9), the number of test cases. The first line of each "
              "test case contains n "
              "(1 <= n <= 50). The second line contains n distinct integers a_1, ..., a_n (0 <= a_i < n). "
              "The sum of n over all test "
              "cases does not exceed 99.",
              "2\n1\n0\n2\n1 0\n", "t:1..9 repeat t { n:1..50 a[n]:0..n-1 distinct } require sum(n) <= 99"},
             {"One line has two integers k and n (1 <= k < n <= 1,000).", "2 5\n", "k:1..999 n:k+1..1000"},
             {"The first line has n (2 <= n <= 9). The next n-1 lines have integers u and v (1 <= u, v <= "
              "n), the edges of a tree.",
              "3\n1 2\n3 1\n", "n:2..9 tree n as u v"},
             {"The first line has n and m (2 <= n, m <= 9). The next m lines have u, v and w (1 <= u < v <= "
              "n, 0 <= w <= 5). The graph "
              "is connected and has no multiple edges.",
              "3 2\n1 2 0\n2 3 5\n",
              "n:2..9 m:2..9 graph n m simple connected as u v w:0..5 require v >= u+1"},
             {"The first line has h and w (1 <= h, w <= 9). The next h lines have w characters, each '.' or "
              "'S'. There is exactly one 'S'.",
              "2 3\n...\n.S.\n", "h:1..9 w:1..9 repeat h { s:[.S]{w} } require count(s, \"S\") == 1"},
             {"The first line has n and l (2 <= n <= l <= 9). The second line has n integers a_1, ..., a_n "
              "(0 = a_1 < a_2 < ... < a_n = l).",
              "3 7\n0 2 7\n", "n:2..9 l:n..9 a[n]:0..l increasing require a[1] == 0 require a[n] == l"},
             {"The first line has n (1 <= n <= 9). The next n lines have n integers g_{i,j} (0 <= g_{i,j} <= "
              "5, g_{i,i} = 0).",
              "2\n0 3\n4 0\n", "n:1..9 repeat i=1..n { g[n]:0..5 require g[i] == 0 }"},
             {"The first line has n (2 <= n <= 9). The second line has n integers p_1, ..., p_n (1 <= p_i <= "
              "n, p_i != i).",
              "2\n2 1\n", "n:2..9 p[i=1..n]:1..n require p != i"},
             {"One line has integers a, b, c and d (1 <= a, b, c, d <= 9, (a, b) != (c, d)).", "1 2 1 3\n",
              "a:1..9 b:1..9 c:1..9 d:1..9 require a != c or b != d"},
             {"The first line has n (1 <= n <= 9). The next n lines have x_i and y_i (0 <= x_i, y_i <= 5). "
              "If i != j, x_i != x_j or y_i != y_j.",
              "2\n0 3\n4 0\n", "n:1..9 repeat n { x:0..5 y:0..5 require distinct(x, y) }"},
             {"The first line has n and m (1 <= n, m <= 9). The next n lines have b_i (1 <= b_i <= 5). The "
              "sum of all b_i is at least m.",
              "2 6\n3\n4\n", "n:1..9 m:1..9 repeat n { b:1..5 } require m <= sum(b)"},
             {"One line has integers l, r and d (1 <= l <= r <= 9, 1 <= d <= 3). r-l is a multiple of d.",
              "3 7 2\n", "l:1..9 r:l..9 d:1..3 require (r-l) % d == 0"},
             {"The first line has q (1 <= q <= 9). The next q lines have queries:\n• add x y: adds (0 <= x "
              "<= y <= 7)\n• top: prints\n"
              "• drop k: removes (1 <= k <= q)",
              "2\nadd 1 3\ntop\n",
              "q:1..9 repeat q { either { \"add\" x:0..7 y:x..7 | \"top\" | \"drop\" k:1..q } }"},
             {"The first line has a string s of length n (2 <= n <= 80), of lowercase letters. The second "
              "line has p (1 <= p <= n). p is prime.",
              "abcde\n3\n", "s:[a-z]{2..80} p:1..len(s) require prime(p)"},
             {"첫째 줄에 N이 주어진다. N은 50 이하의 자연수이다. 다음 N개의 줄에 x와 y가 주어진다. (0 ≤ x, y "
              "≤ 9) 모든 점은 서로 다르다.",
              "2\n1 1\n1 2\n", "N:1..50 repeat N { x:0..9 y:0..9 require distinct(x, y) }"},
             {"N\nP_2 ... P_N\nConstraints\n2 <= N <= 99\n1 <= P_i < i", "4\n1 1 2\n",
              "N:2..99 P[N-1]:parents"},
             {"N\nA_1 ... A_{2^N}\nConstraints\n1 <= N <= 9\n0 < A_1 < A_2 < ... < A_{2^N} <= 10^18",
              "2\n1 4 5 9\n", "N:1..9 A[2^N]:1..10^18 increasing"}}) {
        const Reading reading = read_prose(text, {sample});
        EXPECT_EQ(reading.unread, Strings{}) << text;
        EXPECT_EQ(rules_of(reading), rules);
    }
}

TEST(Statement, WhatMayConstrainTheInputAndIsNotUnderstoodStaysUnread) {
    const std::string format =
        "The first line has n (1 <= n <= 9). The second line has n integers a_i (0 <= a_i <= 9). ";
    for (const char* sentence :
         {"It is guaranteed that an answer exists.", "No three neighbours are equal.", "Note that a_2 = 5.",
          "The series has a single peak.", "The tallest never stand on a straight line.",
          "It holds that a_i + a_{i+1} <= 12.", "It is known that n <= 2.",
          "It holds that a_i != a_{i+1}."}) {
        const Reading reading = read_prose(format + sentence, {"3\n2 5 1\n"});
        EXPECT_EQ(reading.unread, Strings{sentence});
        EXPECT_EQ(spec::test::parsed(reading.spec).unread(), reading.unread);
    }
    EXPECT_EQ(read_prose("One line has an integer n.", {"5\n"}).unread,
              Strings{"found no bounds for n, and guessed 1..10"});
}

TEST(Statement, AnUnreadSentenceNarrowsTheDraftAsTheSamplesSuggest) {
    const std::string grid =
        "The first line has h and w (1 <= h, w <= 9). The next h lines have w characters, each '.' or '#'. ";
    const std::string series =
        "The first line has n and k (1 <= n, k <= 9). The second line has n integers a_i (0 <= a_i <= 9). ";
    struct Example {
        std::string text;
        const char* sample;
        const char* forbidden;
    };
    for (const auto& [text, sample, forbidden] : std::vector<Example>{
             {grid + "The top-left and bottom-right cells are free.", "2 2\n.#\n#.\n", "1 2\n.#\n"},
             {grid + "It is guaranteed that at least one cell is a wall.", "1 2\n.#\n", "1 2\n..\n"},
             {grid + "The first and the last cell are '.'.", "2 2\n.#\n#.\n", "1 2\n#.\n"},
             {"The first line has n (1 <= n <= 9). The next n lines have n integers d_{i,j} (0 <= d_{i,j} <= "
              "9). Its diagonal is zero.",
              "2\n0 1\n2 0\n", "1\n1\n"},
             {series + "It is guaranteed that there are at least k seats in total.", "2 5\n4 3\n",
              "2 8\n4 3\n"},
             {series + "It is guaranteed that at least one a_i is positive.", "2 5\n0 3\n", "2 5\n0 0\n"},
             {"The first line has n (1 <= n <= 9). The next n lines have r and c (1 <= r, c <= 8). It is "
              "guaranteed that the same square is never given twice.",
              "2\n1 2\n1 3\n", "2\n1 2\n1 2\n"}}) {
        const Reading reading = read_prose(text, {sample});
        ASSERT_GE(reading.unread.size(), 2U) << text;
        EXPECT_TRUE(text.ends_with(reading.unread[0]) && reading.unread.back().starts_with("guessed "))
            << text;
        EXPECT_TRUE(spec::is_valid(spec::test::parsed(reading.spec), sample)) << text;
        EXPECT_FALSE(spec::is_valid(spec::test::parsed(reading.spec), forbidden)) << reading.spec;
    }
}

TEST(Statement, ATimeOfDayKeepsItsForm) {
    const spec::Spec read =
        spec::test::parsed(read_prose("One line has the time, as hh:mm.", {"09:30\n"}).spec);
    EXPECT_TRUE(spec::is_valid(read, "23:59\n"));
    EXPECT_FALSE(spec::is_valid(read, "24:00\n"));
}

TEST(Statement, SaysHowOutputsAreJudged) {
    const auto read_output = [](const std::string& text) {
        return read_prose("One line has n (1 <= n <= 9).", {"1\n"}, text);
    };
    EXPECT_EQ(read_output("The absolute or relative error must not exceed $10^{-6}$.").tolerance, "1e-6");
    EXPECT_EQ(read_output("Print the sum modulo 10^9+7.").tolerance, "");
    EXPECT_TRUE(read_output("If there are several, print any.").has_several_answers);
    EXPECT_FALSE(read_output("If there are several, print the smallest.").has_several_answers);
    const auto read_story = [](const std::string& text) {
        return read_statement(text + "\nInput\nOne line has n (1 <= n <= 9).\nOutput\nPrint a pair.",
                              Markup::unknown, {"1\n"});
    };
    EXPECT_TRUE(read_story("Where two pairs tie, any of them is accepted.").has_several_answers);
    EXPECT_FALSE(read_story("You may remove any of them.").has_several_answers);
    EXPECT_TRUE(read_output("This is an interactive problem.").is_interactive);
}

TEST(Statement, AnOutputStaysWithItsOwnInput) {
    const Reading reading = read_statement(
        "<h3>Sample Input 1</h3><pre></pre><h3>Sample Output 1</h3><pre>a &lt; b</pre><h3>Sample Input "
        "2</h3><pre>2</pre>"
        "<h3>Sample Input 3</h3><pre>3</div></section><h3>Sample Output 3</h3><pre>\n</pre>",
        Markup::html, {});
    EXPECT_EQ(reading.samples, (std::vector<Sample>{{"", "a < b\n"}, {"2\n", std::nullopt}, {"3\n", ""}}));
}

TEST(Statement, DamagedPagesAreReadOrRefused) {
    const Strings pieces = split(
        "$ { } ^ _ ( ) | < <= , . ... \\ \" ' - 0 99999999999999999999 n a_i <pre> </p> \\frac{ 개의 \n \t "
        "sum",
        ' ');
    Random random(24);
    for (const std::string& page : largest_of_n()) {
        for (int round = 0; round < 40; ++round) {
            std::string text = page;
            for (std::size_t left = 1 + random.index(6); left > 0; --left) {
                const std::size_t at = random.index(text.size());
                const std::size_t length = random.index(4);
                text.replace(at, length, pieces[random.index(pieces.size())]);
            }
            try {
                const Reading reading = read_statement(text, Markup::unknown, {});
                for (const Sample& sample : reading.spec.empty() ? std::vector<Sample>() : reading.samples) {
                    const std::string input = spec::without_blank_lines(spec::tidied(sample.input));
                    const spec::Spec spec = spec::test::parsed(reading.spec);
                    EXPECT_TRUE(input.empty() || is_valid(spec, input) ||
                                is_valid(spec, spec::tidied(sample.input)))
                        << text;
                }
            } catch (const Refusal& refusal) {
                EXPECT_FALSE(refusal.errors.empty());
            }
        }
    }
}

}  // namespace
}  // namespace grader::statement::test
