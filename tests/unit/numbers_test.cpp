#include <gtest/gtest.h>

#include <grader/random.hpp>

#include "builtin/compare.hpp"

namespace grader::builtin {
namespace {

bool has_its_numbers(const std::string& answer, const std::string& output, const char* checker = "numbers") {
    return !compare(Data::of(answer), Data::of(output), parse_comparison(checker).value_or(Comparison{}));
}

TEST(Numbers, WordsAndPromptsDoNotMatter) {
    const Substitutions right{{"7", "Enter 2 numbers: The sum is 7."},
                              {"7", "Enter number 1:Enter number 2:7"},
                              {"7", "Geben Sie 2 Zahlen ein: 1st: sum=7.00"},
                              {"7", "Enter a number from 1 to 10\n007"},
                              {"7", "정수 2개를 입력하세요: 합은7입니다"},
                              {"1 5", "min: 1 max: 5"},
                              {"6", "It is 6. Again? "},
                              {"-0.5", "x2 = \u22125e-1"},
                              {"12 30", "It is 12:30"},
                              {"3 5", "pages 3-5"},
                              {"Case 1: 5", "Case 1: 5"},
                              {"Please enter 3 numbers > 6 is the median", "median 6"},
                              {"YES", "YES\n"}};
    for (const auto& [answer, output] : right) EXPECT_TRUE(has_its_numbers(answer, output)) << output;
    EXPECT_TRUE(has_its_numbers("3.14", "pi is 3.1416", "numbers:0.01"));
}

TEST(Numbers, NoWrongAnswerPasses) {
    const Substitutions wrong{{"3", "Enter 3 numbers: "},
                              {"3", "Enter 3 numbers\n"},
                              {"3", "Enter 3 numbers: 4"},
                              {"3", "Type 3 numbers\n"},
                              {"insert 1: 5", "insert 2: 5"},
                              {"3", "Geben Sie 3 Zahlen ein: "},
                              {"2 5", "Type in 2 values: 5"},
                              {"1", "num1 is the largest"},
                              {"5", "-5"},
                              {"5", "4 5"},
                              {"5", "5 5"},
                              {"5", ".5"},
                              {"min = 1 max: 5", "min = 2 max: 5"},
                              {"Invalid input 5", "Invalid input 6"},
                              {"10000000", "10000001"},
                              {"10000000", "10000001.0"},
                              {"100000000000000000000000001", "100000000000000000000000002"},
                              {"YES", "NO"},
                              {"0", "nan"}};
    for (const auto& [answer, output] : wrong) EXPECT_FALSE(has_its_numbers(answer, output)) << output;
}

TEST(Numbers, OnlyTheResultsDecide) {
    Random random(1);
    const auto pick = [&](const Strings& texts) { return texts[random.index(texts.size())]; };
    const auto draw_results = [&] {
        Strings results(random.index(3));
        for (std::string& result : results) result = pick({"1", "2", "-2", "2.5"});
        return results;
    };
    for (int round = 0; round < 5000; ++round) {
        Strings answer = draw_results();
        answer.push_back(pick({"1", "2"}));
        const Strings results = round % 2 == 0 ? answer : draw_results();
        std::string output = pick({"", "Enter 2 numbers: ", "Value 1? Value 2? ", "Please give 1 or 2\n"});
        for (const std::string& result : results)
            output +=
                pick({"", "result ", "x2 = ", "Case 1: ", "("}) + result + pick({"\n", ", ", ". ", " cm\n"});
        EXPECT_EQ(has_its_numbers(join(answer, " "), output), results == answer) << output;
        EXPECT_TRUE(has_its_numbers(output, output)) << output;
    }
}

}  // namespace
}  // namespace grader::builtin
