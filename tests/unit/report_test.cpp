#include <gtest/gtest.h>

#include "report/files/github.hpp"
#include "report/files/tables.hpp"
#include "report/html/pages.hpp"

namespace grader::report {
namespace {

SolutionResult scoring(const std::string& name, Points points) {
    const Tally tally{.verdict = Verdict::PC, .score = points, .max_score = 100 * one_point, .tests_run = 1};
    return {
        .name = name, .file = name, .tests = {{.verdict = Verdict::PC}}, .total = tally, .subtasks = {tally}};
}

Report report_of(const std::vector<SolutionResult>& results) {
    const Subtask all{.name = "all", .points = 100 * one_point, .tests = {0}};
    return {.problems = {{.name = "p", .tests = {"1"}, .subtasks = {all}, .results = results}}};
}

testing::AssertionResult has_in_order(const std::string& text, const Strings& parts) {
    std::size_t position = 0;
    for (const std::string& part : parts) {
        position = text.find(part, position);
        if (position == std::string::npos)
            return testing::AssertionFailure() << "no " << part << " in\n" << text;
    }
    return testing::AssertionSuccess();
}

TEST(Reports, MemoryIsShownAsOverTheLimitForMle) {
    SolutionResult result = scoring("a.c", 0);
    result.tests[0] = {.verdict = Verdict::MLE, .memory = mib};
    EXPECT_TRUE(has_in_order(render_markdown(report_of({result})), {"a.c", ">256 MiB"}));
}

TEST(Reports, AClassLeadsWithItsScoreboard) {
    Report report = report_of({scoring("a.c", one_point / 8), scoring("b.c", 90 * one_point)});
    report.problems[0].results[0].student = "=s1";
    report.problems[0].results[1].student = "학생";
    EXPECT_EQ(render_csv(report),
              "\ufeffrank,student,total,p,notes\r\n1,학생,90,90,p: PC on test 1\r\n"
              "2,'=s1,0.12,0.12,p: PC on test 1\r\n");
    EXPECT_TRUE(has_in_order(render_markdown(report), {"| 1 | `학생` | **90** | PC 90 |", "`=s1`", "`a.c`"}));
    EXPECT_TRUE(has_in_order(render_junit(report), {"\"scoreboard\"", "학생", "=s1", "a.c: all"}));
    EXPECT_TRUE(
        has_in_order(render_html(report), {R"("scoreboard":{"table":[["Rank")", R"("results":[[1],[0]])"}));
}

TEST(Reports, OfTheChangesOnlyALostPointIsAFault) {
    Report report = report_of({scoring("a.c", one_point)});
    report.changes = {{"p", "a.c", "src/a.c", Change::Kind::lost_points, "2 to 1"},
                      {"p", "b.c", "src/b.c", Change::Kind::worse, "slower"}};
    report.notes = {"passed over a.txt"};
    for (const std::string& text :
         {render_csv(report), render_markdown(report), render_junit(report), render_html(report)}) {
        EXPECT_TRUE(has_in_order(text, {"2 to 1", "slower", "passed over a.txt"}));
    }
    EXPECT_TRUE(has_in_order(render_junit(report), {R"(name="baseline" tests="2" failures="1")"}));
    EXPECT_EQ(faults_of(report), (Diagnostics{{{"src/a.c"}, "a.c lost points: 2 to 1"}}));
}

TEST(Reports, AMissWithNoSubtaskToBlameStillFails) {
    Report report = report_of({scoring("a.c", one_point)});
    SolutionResult& result = report.problems[0].results[0];
    result.expectation = {.overall = {}, .min_score = 40 * one_point};
    result.total.as_expected = false;
    const std::string why = "PC with 1 points, expected at least 40 points";
    EXPECT_TRUE(has_in_order(render_junit(report), {R"(tests="2" failures="1")", why}));
    EXPECT_TRUE(has_in_order(render_markdown(report), {why}));
    EXPECT_TRUE(has_in_order(render_csv(report), {",false,"}));
}

TEST(Reports, AShardSaysThatItsScoresAreNotFinal) {
    Report report = report_of({scoring("a.c", one_point)});
    report.shard = {2, 3};
    for (const std::string& text :
         {render_csv(report), render_markdown(report), render_junit(report), render_html(report)}) {
        EXPECT_TRUE(has_in_order(text, {"Shard 2/3"}));
    }
}

TEST(Reports, ThePageKeepsTheDecidingTestAmongThousandsOfFailures) {
    constexpr std::size_t count = 10'000;
    Report report = report_of({scoring("a.c", 0)});
    report.problems[0].tests.resize(count);
    SolutionResult& result = report.problems[0].results[0];
    const auto evidence = std::make_shared<Evidence>(Evidence{.error_output = std::string(1000, 'e')});
    result.tests.assign(count, {.verdict = Verdict::WA, .message = "wrong", .evidence = evidence});
    result.tests.back().evidence = std::make_shared<Evidence>(Evidence{.error_output = "decisive"});
    result.subtasks[0].deciding_test = count - 1;
    const std::string page = render_html(report);
    EXPECT_LT(page.size(), 3 * mib);
    EXPECT_NE(page.find("decisive"), std::string::npos);
}

}  // namespace
}  // namespace grader::report
