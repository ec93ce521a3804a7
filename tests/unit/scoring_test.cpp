#include <gtest/gtest.h>

#include <array>
#include <grader/random.hpp>
#include <numeric>

#include "scoring/score.hpp"
#include "scoring/skipping.hpp"

namespace grader {
namespace {

struct Case {
    std::vector<Subtask> subtasks;
    SolutionResult result;
};

TestResult outcome(Verdict verdict, Credit partial = 0) {
    return {.verdict = verdict,
            .credit = verdict == Verdict::AC   ? full_credit
                      : verdict == Verdict::PC ? partial
                                               : 0};
}

Case random_case(Random& random) {
    Case made;
    const std::size_t tests = 1 + random.index(12);
    for (std::size_t i = 0; i < tests; ++i) {
        const Verdict verdict =
            random.chance(75) ? Verdict::AC : random.pick({Verdict::PC, Verdict::WA, Verdict::TLE});
        made.result.tests.push_back(outcome(verdict, random.between(1, full_credit - 1)));
    }
    made.subtasks.resize(1 + random.index(4));
    for (std::size_t i = 0; i < made.subtasks.size(); ++i) {
        Subtask& subtask = made.subtasks[i];
        subtask.points = random.between(1, 100 * one_point);
        subtask.scoring = random.pick({Scoring::min, Scoring::min, Scoring::sum, Scoring::product});
        for (std::size_t test = 0; test < tests; ++test) {
            if (test % made.subtasks.size() == i || random.chance(40) || test + 1 == tests)
                subtask.tests.push_back(test);
        }
        if (i > 0 && random.chance(30)) subtask.required.push_back(random.index(i));
    }
    close_requirements(made.subtasks);
    return made;
}

std::vector<std::pair<Verdict, Points>> scored(Case made) {
    score(made.subtasks, made.result);
    std::vector<std::pair<Verdict, Points>> summary{{made.result.total.verdict, made.result.total.score}};
    for (const Tally& subtask : made.result.subtasks) summary.emplace_back(subtask.verdict, subtask.score);
    return summary;
}

TEST(Scoring, TheFullScoreMeansEveryTestPassed) {
    Random random(1);
    for (int round = 0; round < 5000; ++round) {
        Case made = random_case(random);
        score(made.subtasks, made.result);
        const Tally& total = made.result.total;
        ASSERT_LE(total.score, total.max_score);
        ASSERT_EQ(total.score == total.max_score, total.verdict == Verdict::AC) << round;
    }
}

TEST(Scoring, ARoundedTotalIsAWholeUnitNearTheExactOne) {
    Random random(11);
    for (int round = 0; round < 5000; ++round) {
        Case made = random_case(random);
        const Points exact = scored(made).front().second;
        const Rounding rounding{
            static_cast<int>(random.between(0, 3)),
            random.pick({Rounding::Mode::down, Rounding::Mode::half_up, Rounding::Mode::half_even})};
        score(made.subtasks, made.result, rounding);
        const Tally& total = made.result.total;
        const Points unit =
            std::array{1'000'000, 100'000, 10'000, 1000}.at(static_cast<std::size_t>(rounding.decimals));
        const Points middle = exact - (rounding.mode == Rounding::Mode::down ? unit / 2 : 0);
        ASSERT_EQ(total.score % unit, 0);
        ASSERT_LE(std::abs(total.score - middle), unit / 2 + static_cast<Points>(made.subtasks.size()))
            << round;
        ASSERT_LE(total.score, total.max_score);
    }
}

TEST(Scoring, TiesGoWhereTheRoundingSays) {
    for (const auto& [points, even, up] :
         {std::tuple{0.5, 0, 1}, {1.5, 2, 2}, {2.5, 2, 3}, {2.500001, 3, 3}}) {
        EXPECT_EQ(rounded(to_points(points), Rounding{0, Rounding::Mode::half_even}), even * one_point);
        EXPECT_EQ(rounded(to_points(points), Rounding{0, Rounding::Mode::half_up}), up * one_point);
    }
}

TEST(Scoring, PassingOneMoreTestNeverLosesPoints) {
    Random random(2);
    for (int round = 0; round < 5000; ++round) {
        Case made = random_case(random);
        const Points before = scored(made).front().second;
        made.result.tests[random.index(made.result.tests.size())] = outcome(Verdict::AC);
        ASSERT_GE(scored(made).front().second, before) << round;
    }
}

TEST(Skipping, ChangesNoScoreAndDoesNotDependOnTheOrderOfResults) {
    Random random(3);
    for (int round = 0; round < 5000; ++round) {
        const Case whole = random_case(random);
        Case in_order = whole;
        forget_needless(in_order.subtasks, in_order.result);
        ASSERT_EQ(scored(in_order), scored(whole)) << round;

        Case raced = whole;
        Indexes order(whole.result.tests.size());
        std::iota(order.begin(), order.end(), 0);
        random.shuffle(order);
        const auto memberships = memberships_of(raced.subtasks, order.size());
        Skipping skipping(raced.subtasks, memberships, raced.result.expectation);
        for (const std::size_t test : order) {
            if (skipping.is_needless(test)) raced.result.tests[test] = {};
            skipping.record(test, raced.result.tests[test]);
        }
        forget_needless(raced.subtasks, raced.result);
        for (const std::size_t test : order)
            ASSERT_EQ(raced.result.tests[test].verdict, in_order.result.tests[test].verdict) << round;
    }
}

TEST(Scoring, PaysTheLowestCreditOrTheMean) {
    Case made{{{.points = 10 * one_point, .tests = {0, 1}},
               {.points = 100 * one_point, .tests = {0, 1, 2}, .scoring = Scoring::sum},
               {.points = 5 * one_point, .tests = {0}, .required = {0}}},
              {.tests = {outcome(Verdict::AC), outcome(Verdict::PC, full_credit / 4), outcome(Verdict::WA)}}};
    const std::vector<std::pair<Verdict, Points>> expected{
        {Verdict::WA, 44'166'666}, {Verdict::PC, 2'500'000}, {Verdict::WA, 41'666'666}, {Verdict::AC, 0}};
    EXPECT_EQ(scored(made), expected);
    EXPECT_EQ(format_points(100 * one_point - 1), "99.99");
}

}  // namespace
}  // namespace grader
