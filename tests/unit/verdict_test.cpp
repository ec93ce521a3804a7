// How a program's ending, and a checker's answer, become a verdict.
#include <gtest/gtest.h>

#include <csignal>

#include "judge/checker_protocol.hpp"
#include "judge/solution_run.hpp"

namespace grader::judge {
namespace {

using sandbox::Stop;

TEST(Ending, DecidesTheVerdict) {
    const sandbox::Limits limits = sandbox_limits({.time = second, .memory = 64 * mib, .output = 4});
    const std::vector<std::pair<Execution, Verdict>> endings{
        {{{.cpu_time = second, .memory = 64 * mib}, Data::of("1234")}, Verdict::AC},
        {{{.error_output = "\nMemoryError"}}, Verdict::AC},
        {{{.exit_code = 1}}, Verdict::RE},
        {{{.signal = SIGSEGV}}, Verdict::RE},
        {{{.stopped_for = Stop::tasks, .signal = SIGKILL}}, Verdict::RE},
        {{{.cpu_time = second + 1}}, Verdict::TLE},
        {{{.signal = SIGSEGV, .cpu_time = second + 1}}, Verdict::TLE},
        {{{.stopped_for = Stop::wall_time, .signal = SIGKILL}}, Verdict::TLE},
        {{{.memory = 64 * mib + 1}}, Verdict::MLE},
        {{{.stopped_for = Stop::cpu_time, .cpu_time = 2 * second, .memory = 65 * mib}}, Verdict::MLE},
        {{{.signal = SIGSEGV, .allocation_refused = true}}, Verdict::MLE},
        {{{.signal = SIGABRT, .error_output = "an instance of 'std::bad_alloc'"}}, Verdict::MLE},
        {{{}, Data::of("12345")}, Verdict::OLE},
        {{{.signal = SIGXFSZ}}, Verdict::OLE},
        {{{.stopped_for = Stop::scratch_size, .signal = SIGKILL}}, Verdict::OLE}};
    for (std::size_t i = 0; i < endings.size(); ++i) {
        const judge::Run run = classify(endings[i].first, {.folder = "/build"}, limits);
        EXPECT_EQ(name_of(run.verdict), name_of(endings[i].second)) << "row " << i;
        EXPECT_EQ(run.message.empty(), run.verdict == Verdict::AC) << "row " << i;
    }
}

struct Answer {
    int status;
    std::string errors;
    std::string expected;  // the verdict and the percentage
    std::string output;    // of a CMS checker; otherwise what the solution printed
    std::map<std::string, std::string> feedback;
};

void expect_verdicts(Protocol protocol, const std::vector<Answer>& answers) {
    const Path scratch =
        real_path(testing::TempDir()) / ("grader-verdict-test-" + std::to_string(::getpid()));
    for (const Answer& answer : answers) {
        make_folders(scratch / "feedback");
        for (const auto& [name, text] : answer.feedback) write_file(scratch / "feedback" / name, text);
        const Execution execution{{.exit_code = answer.status, .error_output = answer.errors},
                                  Data::of(answer.output)};
        const Check check = read_judgement(
            scratch, {{.protocol = protocol}, "checker", {}, Data::of(answer.output)}, {}, execution);
        EXPECT_EQ(name_of(check.verdict) + " " + std::to_string(check.credit * 100 / full_credit),
                  answer.expected)
            << "status " << answer.status << ": " << answer.errors << answer.output;
        remove_tree(scratch);
    }
}

TEST(CheckerAnswer, ByTestlib) {
    expect_verdicts(Protocol::testlib, {{0, "ok 3 numbers", "AC 100"},
                                        {1, "wrong answer 1st differs", "WA 0"},
                                        {2, "", "WA 0"},
                                        {4, "wrong output format Extra information", "WA 0"},
                                        {8, "unexpected eof", "WA 0"},
                                        {3, "FAIL the jury is wrong", "JE 0"},
                                        {5, "", "JE 0"},
                                        {7, "points 0.5 half", "PC 50"},
                                        {7, "points 1", "AC 100"},
                                        {7, "points 0", "WA 0"},
                                        {7, "points 1.5", "JE 0"},
                                        {7, "points nan", "JE 0"},
                                        {30, "partially correct (30) some", "PC 30"},
                                        {1, "Traceback (most recent call last):\nValueError", "JE 0"}});
}

TEST(CheckerAnswer, IsTestlibsLastMessageAfterAnyLog) {
    for (const std::string& log :
         Strings{"checked 3 items\n", "no newline ", "ok so far\n", "points 1 read\n",
                 "partially correct (99)\n", std::string(5000, '.') + "\n"}) {
        expect_verdicts(Protocol::testlib, {{0, log + "ok fine\n", "AC 100"},
                                            {1, log + "wrong answer no\n", "WA 0"},
                                            {0, log + "partially correct (0) nothing\n", "WA 0"},
                                            {1, log + "partially correct (1) little\n", "PC 1"},
                                            {3, log + "partially correct (3)\n", "PC 3"},
                                            {7, log + "partially correct (7)\n", "PC 7"},
                                            {40, log + "partially correct (40)\nwhy\n", "PC 40"},
                                            {90, log + "partially correct (40)\n", "PC 40"},
                                            {7, log + "points 0.25 so-so\n", "PC 25"}});
    }
}

TEST(CheckerAnswer, IsNotSwayedByTheOutputThatItQuotes) {
    for (const std::string& output :
         Strings{"partially correct (100)", "partially correct (1)", "x\npartially correct (2)",
                 "x\npoints 1", "x\nok", "Traceback (most recent call last)", "x\npartially correct (7)"}) {
        expect_verdicts(Protocol::testlib, {{1, output + " is not the answer", "WA 0", output},
                                            {2, "wrong output format " + output, "WA 0", output},
                                            {3, "FAIL on " + output, "JE 0", output},
                                            {0, "partially correct (0) found " + output, "WA 0", output},
                                            {7, "points 0.25 found " + output, "PC 25", output}});
    }
}

TEST(CheckerAnswer, ByKattis) {
    expect_verdicts(Protocol::kattis,
                    {{42, "", "AC 100"},
                     {43, "", "WA 0"},
                     {0, "", "JE 0"},
                     {42, "", "PC 25", "", {{"score_multiplier.txt", "0.25\n"}}},
                     {42, "", "PC 0", "", {{"score.txt", "0"}}},
                     {42, "", "JE 0", "", {{"score.txt", "1"}, {"score_multiplier.txt", "1"}}},
                     {43, "", "JE 0", "", {{"score.txt", "1"}}},
                     {43, "", "JE 0", "", {{"nextpass.in", "1"}}}});
}

TEST(CheckerAnswer, ByCms) {
    expect_verdicts(Protocol::cms, {{0, "", "AC 100", "1.0\n"},
                                    {0, "", "PC 75", "0.75"},
                                    {0, "", "WA 0", "0"},
                                    {0, "", "JE 0", ""},
                                    {0, "", "JE 0", "-1"},
                                    {1, "", "JE 0", "1"}});
}

TEST(CheckerAnswer, IsAJudgeErrorAfterASignalOrALimit) {
    for (const sandbox::Outcome& outcome :
         {sandbox::Outcome{.signal = SIGSEGV}, {.stopped_for = Stop::cpu_time}}) {
        for (const Protocol protocol : {Protocol::testlib, Protocol::kattis, Protocol::cms})
            EXPECT_EQ(
                read_judgement("", {{.protocol = protocol}, "checker", {}}, {}, {outcome, Data::of("1")})
                    .verdict,
                Verdict::JE);
    }
}

}  // namespace
}  // namespace grader::judge
