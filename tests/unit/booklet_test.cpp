#include <gtest/gtest.h>

#include <random>

#include "booklet/notation.hpp"
#include "spec/generate.hpp"
#include "spec/survey.hpp"
#include "spec/validate.hpp"

namespace grader {
namespace {

spec::Spec spec_of_text(const std::string& text) {
    Diagnostics mistakes;
    return spec::parse(text, {}, mistakes).value();  // NOLINT(bugprone-unchecked-optional-access)
}

TEST(Booklet, APrintedNumberKeepsItsValue) {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    for (int round = 0; round < 3000; ++round) {
        const bool is_decimal = round % 2 == 0;
        spec::Wide value = calculate(spec::Op::power, is_decimal ? 10 : 2, random() % (is_decimal ? 16 : 56));
        value *= round % 3 == 0 ? 1 + random() % 120 : 1;
        value += round % 5 < 2 ? 0 : static_cast<int>(random() % 12) - 2;
        value *= round % 7 < 3 ? -1 : 1;
        const std::string tex = booklet::number_tex(fmt::format("{}", value));
        const std::string text = substitute(tex, {{" \\cdot 10^", "e"}, {"\\,", ""}, {"{", ""}, {"}", ""}});
        EXPECT_TRUE(spec_of_text("x:" + text).description().fields[0].low->value == value) << tex;
    }
}

TEST(Survey, FindsAnExcessExactlyWhereTheSpecRejects) {
    const spec::Spec wide = spec_of_text("t:1..4; repeat t { n:0..9 k:0..9; s:[ab]{1..6}; a[k]:-9..9 }");
    const spec::Spec narrow =
        spec_of_text("t:1..3; repeat t { n:1..8 k:0..n; s:[ab]{1..5}; a[k]:-8..9 }; require sum(n) <= 12");
    int valid = 0;
    for (std::uint64_t number = 0; number < 400; ++number) {
        Diagnostics errors;
        const std::string input = stress_case(wide, 1, number, {}, errors).value_or("");
        const auto found = survey(narrow, input);
        ASSERT_TRUE(found.has_value()) << input;
        EXPECT_EQ(found && found->excesses.empty(), is_valid(narrow, input)) << input;
        valid += is_valid(narrow, input) ? 1 : 0;
    }
    EXPECT_TRUE(valid > 0 && valid < 400);
}

}  // namespace
}  // namespace grader
