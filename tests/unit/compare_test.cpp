#include "builtin/compare.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <grader/random.hpp>

#include "base/printable.hpp"
#include "builtin/explain.hpp"

namespace grader::builtin {
namespace {

Comparison rule(std::string_view name) {
    return parse_comparison(name).value_or(Comparison{});
}

bool accepts(std::string_view checker, const std::string& expected, const std::string& found) {
    return !compare(Data::of(expected), Data::of(found), rule(checker));
}

// Slow and plain statements of each rule.
Strings canonical(std::string_view checker, std::string text) {
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    if (checker == "exact") return {replace_all(text, "\r\n", "\n")};
    if (checker == "ignore-case") return split_words(lowercase(text));
    if (!checker.starts_with("line")) return split_words(text);
    Strings lines = split(text, '\n');
    for (std::string& line : lines) {
        line.erase(line.find_last_not_of(" \t\r") + 1);
        if (checker == "line-tokens") line = join(split_words(line), " ");
    }
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

bool model_accepts(std::string_view checker, const std::string& expected, const std::string& found) {
    Strings left = canonical(checker, expected);
    Strings right = canonical(checker, found);
    for (Strings* side : {&left, &right}) {
        if (checker == "exact" && side->front().ends_with('\n')) side->front().pop_back();
    }
    return std::equal(
        left.begin(), left.end(), right.begin(), right.end(), [&](const auto& one, const auto& other) {
            const auto answer = checker.starts_with("float") ? parse_decimal(one) : std::nullopt;
            const auto output = parse_decimal(other);
            return one == other ||
                   (answer && output &&
                    std::fabs(*answer - *output) <= 0.25L * std::max(1.0L, std::fabs(*answer)));
        });
}

std::string mutated(std::string text, Random& random, std::string_view alphabet) {
    for (auto edits = random.between(0, 3); edits > 0; --edits) {
        const std::size_t at = random.index(text.size() + 1);
        const std::size_t removed = random.index(2);
        text.replace(at, removed, random.word(0, 2, alphabet));
    }
    return (random.chance(5) ? "\xef\xbb\xbf" : "") + text;
}

Data on_disk(const std::string& text) {
    Fd file = make_memory_file();
    write_all(file.get(), text, "a test file");
    return Data::from_fd(std::move(file));
}

class CompareProperty : public testing::TestWithParam<std::string_view> {
protected:
    static std::string_view alphabet() {
        if (GetParam() == "ignore-case") return "aAaAbB@` \n";
        if (GetParam() == "line-tokens") return "ab  \n\n\r\t\v\f";
        return GetParam().starts_with("float") ? "0145. \n" : "ab  \n\n\r\t";
    }
};

TEST_P(CompareProperty, AgreesWithThePlainRule) {
    Random random(1);
    int accepted = 0;
    constexpr int rounds = 40000;
    for (int round = 0; round < rounds; ++round) {
        const std::string base = random.word(0, round % 10 == 0 ? 80 : 8, alphabet());
        const std::string expected = mutated(base, random, alphabet());
        const std::string found = mutated(base, random, alphabet());
        const bool verdict = model_accepts(GetParam(), expected, found);
        ASSERT_EQ(check(Data::of(expected), Data::of(found), rule(GetParam())).accepted, verdict)
            << in_quotes(printable(expected)) << " against " << in_quotes(printable(found));
        accepted += verdict ? 1 : 0;
    }
    EXPECT_GT(accepted, rounds / 20);
    EXPECT_LT(accepted, rounds - rounds / 20);
}

TEST_P(CompareProperty, DoesNotDependOnWhereABufferEnds) {
    Random random(2);
    for (int round = 0; round < 600; ++round) {
        const std::string start = std::string(Reader::chunk_size - 1 - random.index(8), 'x') + "\n";
        const std::string base = random.word(4, 12, alphabet());
        const std::string expected = start + base;
        const std::string found = start + mutated(base, random, alphabet());
        ASSERT_EQ(!compare(on_disk(expected), on_disk(found), rule(GetParam())),
                  model_accepts(GetParam(), expected, found))
            << round;
    }
}

INSTANTIATE_TEST_SUITE_P(Checkers, CompareProperty,
                         testing::Values("exact", "lines", "line-tokens", "tokens", "ignore-case",
                                         "float:0.25"));

TEST(Compare, ToleranceIsInclusiveAndForFiniteDecimalsOnly) {
    for (const char* found : {"0.100001", "0.099999", "1e-1", "+.1"})
        EXPECT_TRUE(accepts("float:1e-6", "0.1", found)) << found;
    EXPECT_TRUE(accepts("float:1e-6", "1000000", "1000001"));
    EXPECT_FALSE(accepts("float:1e-6", "1000000", "1000001.001"));
    for (const char* found : {"0.1000011", "nan", "inf", "-inf", "1e999", "0x0.2p0", "0.1x", ""}) {
        EXPECT_FALSE(accepts("float:1e-6", "0.1", found)) << found;
    }
    EXPECT_FALSE(accepts("float:0", "9007199254740993", "9007199254740992"));
}

TEST(Compare, ToleranceCanGoWithEitherLetterCase) {
    EXPECT_TRUE(accepts("float:0.1:exact-integers:ignore-case", "YES 1.0", "Yes 1.05"));
    EXPECT_FALSE(accepts("float:0.1:exact-integers:ignore-case", "YES 1", "Yes 1.05"));
    EXPECT_FALSE(accepts("float:0.1", "YES 1.0", "Yes 1.05"));
    EXPECT_FALSE(parse_comparison("lines:exact-integers"));
}

TEST(Explain, CountsTheLinesThatDiffer) {
    const auto count = [](std::string_view checker, const std::string& expected, const std::string& found) {
        const Strings lines = split_lines(check(Data::of(expected), Data::of(found), rule(checker)).message);
        return lines.size() == 2 ? lines.back() : "";
    };
    EXPECT_EQ(count("lines", "1\n2\n3\n4\n", "0\n2 \n3\n0"), "2 of 4 lines differ");
    EXPECT_EQ(count("exact", "1\n2\n3\n4\n", "1\n2\n\n4\n"), "1 of 4 lines differs");
    EXPECT_EQ(count("float:0.1", "1\n2\n3\n4", "9\n2.01\n3\n4\n5\n6"),
              "3 of 6 lines differ (expected 4 lines, found 6 lines)");
    EXPECT_EQ(count("tokens", "1\n2\n3\n4\n", "1 2 3 5\n"), "");
}

TEST(Explain, CountsAsComparingEachLineAloneWould) {
    Random random(3);
    for (int round = 0; round < 6000; ++round) {
        const std::string_view checker = round % 2 == 0 ? "lines" : "line-tokens";
        Strings expected;
        Strings found;
        std::int64_t differing = 0;
        for (auto lines = random.between(1, 6); lines > 0; --lines) {
            expected.push_back(random.word(0, 3, "ab "));
            found.push_back(random.chance(50) ? expected.back() : random.word(0, 3, "ab "));
            differing += model_accepts(checker, expected.back(), found.back()) ? 0 : 1;
        }
        ASSERT_EQ(
            count_differing_lines(Data::of(join(expected, "\n")), Data::of(join(found, "\n")), rule(checker)),
            differing)
            << join(expected, "|") << " against " << join(found, "|");
    }
}

TEST(Explain, SaysWhenTokensAreOnTheWrongLines) {
    EXPECT_EQ(check(Data::of("1  2\n"), Data::of("1\n2\n"), rule("line-tokens")).message,
              R"(line 1, column 2: expected "2", found the end of the line (only the line breaks differ))");
}

TEST(Explain, NamesThePlaceAndBothSides) {
    const auto message = [](const std::string& expected, const std::string& found) {
        return check(Data::of(expected), Data::of(found), rule("exact")).message;
    };
    EXPECT_EQ(message("a\n12 34\n", "a\n12 35\n"), R"(line 2, column 5: expected "34", found "35")");
    EXPECT_EQ(message("12\n", "123\n"), R"(line 1, column 3: expected "12", found "123")");
    EXPECT_EQ(message("가나\n", "가다\n"), R"(line 1, column 2: expected "가나", found "가다")");
    EXPECT_EQ(message("1\n2\n", "1\n"), R"(line 2, column 1: expected "2", found the end of the output)");
    EXPECT_EQ(message("YES\n", "Yes\n"),
              R"(line 1, column 2: expected "YES", found "Yes" (only letter case differs))");
    EXPECT_EQ(message("1\n", "1 \n"),
              "line 1, column 2: expected the end of the line, found a space (only white space differs)");
}

}  // namespace
}  // namespace grader::builtin
