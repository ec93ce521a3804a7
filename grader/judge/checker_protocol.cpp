#include "judge/checker_protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "exec/ending.hpp"
#include "judge/checker_messages.hpp"
#include "judge/hydro_protocols.hpp"
#include "judge/problem_programs.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t longest_message = 1000;
constexpr double highest_share = 9e9;  // that a Credit can hold

constexpr std::string_view tps_stock_texts[] = {"Judge Failure; Contact staff!",
                                                "Correct",
                                                "Partially Correct",
                                                "Wrong Answer",
                                                "Output is correct",
                                                "Output is partially correct",
                                                "Output isn't correct",
                                                "Security Violation",
                                                "Protocol Violation"};

std::string place(const Path& scratch, const char* name, const Data& data) {
    const Path path = scratch / name;
    ::unlink(path.c_str());  // an earlier pass may have left a link here
    data.write_to(path);
    return path;
}

// Tests are cleaned when they are read, so an output that equals its answer file must be cleaned too.
std::string place_clean(const Path& scratch, const char* name, const Data& data) {
    const Path path = place(scratch, name, {});
    const Fd file = open_file(path, O_WRONLY);
    const Repairs repairs =
        clean_text(data, [&](std::string_view part) { write_all(file.get(), part, path); });
    return repairs.undecodable ? place(scratch, name, data) : path.string();
}

std::optional<std::string> feedback(const Path& scratch, const char* name, Bytes size = 64 * kib) {
    const auto data = exec::read_scratch_file(scratch, Path("feedback") / name);
    return data ? std::optional(data->read(0, size)) : std::nullopt;
}

Check judge_error(std::string_view role, const Checker& checker, const std::string& what,
                  std::string_view said) {
    said = trim(said);
    std::string detail = said.empty() ? "" : contains(said, '\n') ? ":\n" : ": ";
    // Some runtimes name the error before the frames, and some after them.
    const std::size_t end = said.size() > longest_message ? said.find('\n', said.size() - longest_message / 2)
                                                          : std::string::npos;
    detail += end == std::string::npos ? clip(said, longest_message)
                                       : clip(said, longest_message / 2).append(said.substr(end));
    return {Verdict::JE, 0, fmt::format("the {} {} {}{}", role, checker.program.name, what, detail)};
}

// Rounds up, so that a third of 30 points is 10 again once the score is rounded down.
Credit credit_of(long double share) {
    const auto credit = static_cast<Credit>(std::ceil(share * full_credit - 1e-6L));
    return share < 1 ? std::clamp<Credit>(credit, 0, full_credit - 1) : credit;
}

class Judgement : Question {
public:
    Judgement(const Question& question, const Execution& execution)
        : Question(question),
          execution_(execution),
          message_(trim(without_long_log(execution.outcome.error_output, longest_message))) {}

    Check testlib() const {
        const int status = execution_.outcome.exit_code;
        const std::string& errors = execution_.outcome.error_output;
        if (shows_crash(errors, status == 0, output)) return failed("crashed");
        if (const auto score = read_testlib_score(errors, status, output)) {
            if (checker.is_hydros) return hydro_scored(read_hydro_share(*score, test_points()));
            const Check check = scored(score->number, score->is_percent ? 100 : test_points());
            // Even on a test that is worth nothing, no points are no pass.
            return check.accepts() && parse_decimal(score->number) == 0 ? with_verdict(Verdict::WA) : check;
        }
        if (status == 0) return accepted();
        if (status == 1 || status == 2 || status == 4 || status == 8) return with_verdict(Verdict::WA);
        if (status == 3) return jury_failed();
        return failed(fmt::format("exited with status {}, which testlib does not have", status));
    }

    Check kattis(const Path& scratch) {
        const int status = execution_.outcome.exit_code;
        if (status != 42 && status != 43)
            return failed(fmt::format("exited with status {} instead of 42 or 43", status));
        if (shows_crash(execution_.outcome.error_output, true, output)) return failed("crashed");
        if (const auto written = feedback(scratch, "judgemessage.txt", 8 * mib)) message_ = trim(*written);
        const auto score = feedback(scratch, "score.txt");
        const auto multiplier = feedback(scratch, "score_multiplier.txt");
        if (status == 43) {
            if (feedback(scratch, "nextpass.in")) return failed("asked for another pass while rejecting");
            const bool gives_points = parse_decimal(trim(score.value_or(multiplier.value_or("0")))) != 0;
            return gives_points && test.score_use != ScoreUse::ignored
                       ? failed("wrote a score while rejecting")
                       : with_verdict(Verdict::WA);
        }
        if (score && multiplier) return failed("wrote both score.txt and score_multiplier.txt");
        if (!score && test.score_use == ScoreUse::unbounded && !feedback(scratch, "nextpass.in"))
            return failed("accepted without writing score.txt");
        if ((!score && !multiplier) || test.score_use == ScoreUse::ignored) return accepted();
        Check check = score ? scored(*score, test_points()) : scored(*multiplier, 1);
        if (check.verdict == Verdict::WA) check.verdict = Verdict::PC;  // accepted, though for nothing
        return check;
    }

    Check cms() {
        if (execution_.outcome.exit_code != 0)
            return failed(fmt::format("exited with status {}", execution_.outcome.exit_code));
        if (shows_crash(execution_.outcome.error_output, true, output)) return failed("crashed");
        message_ = first_line(execution_.outcome.error_output);
        if (message_ == "translate:success") message_ = "the output is correct";
        if (message_ == "translate:wrong") message_ = "the output is not correct";
        if (message_ == "translate:partial") message_ = "the output is partly correct";
        // The testlib of TPS follows a stock text with the reason, and exits with 0 even when it fails.
        const Strings lines = split_lines(trim(execution_.outcome.error_output));
        if (lines.size() > 1 && contains(tps_stock_texts, message_)) message_ += ": " + lines[1];
        if (message_.starts_with(tps_stock_texts[0])) return jury_failed();
        return scored(first_line(execution_.output.read(0, kib)), 1);
    }

    // AtCoder's tools reject an output by giving their reason and a score of 0.
    Check scorer() {
        const sandbox::Outcome& outcome = execution_.outcome;
        if (shows_crash(outcome.error_output, outcome.exit_code == 0, output)) return failed("crashed");
        const Data& printed = execution_.output;
        std::optional<std::string> number;
        Strings remarks;
        for (const std::string& line : split_lines(
                 outcome.error_output + "\n" + printed.read(std::max<Bytes>(printed.size() - mib, 0), mib))) {
            const std::size_t sign = line.find('=');
            if (sign != std::string::npos && trim(line.substr(0, sign)) == "Score") {
                number = trim(line.substr(sign + 1));
            } else if (!trim(line).empty()) {
                remarks.push_back(line);
            }
        }
        message_ = join(remarks, "\n");
        if (outcome.exit_code == 1) return with_verdict(Verdict::WA);
        if (outcome.exit_code != 0) return failed(fmt::format("exited with status {}", outcome.exit_code));
        if (!number) return failed("printed no line such as \"Score = 12\"");
        const auto score = parse_decimal(*number);
        if (!score || std::fabs(*score) > 1e18L) return failed("gave " + in_quotes(*number) + " as a score");
        if (*score == 0 && !remarks.empty()) return with_verdict(Verdict::WA);
        return {.message = "Score = " + *number, .objective = score};
    }

    Check hydro(const Path& scratch) {
        const sandbox::Outcome& outcome = execution_.outcome;
        if (shows_crash(outcome.error_output, outcome.exit_code == 0, output)) return failed("crashed");
        const auto said = read_hydro_judgement(checker.protocol, scratch, execution_, test_points());
        if (!said)
            return checker.protocol == Protocol::testlib
                       ? testlib()
                       : failed(fmt::format("exited with status {}", outcome.exit_code));
        if (!trim(said->message).empty()) message_ = trim(said->message);
        return hydro_scored(*said);
    }

private:
    Check hydro_scored(const HydroJudgement& said) const {
        const double most = test_points();
        if (!(said.points >= 0)) return failed("gave a score that is no number of points");
        if (said.points > most)
            return failed(fmt::format("gave {} points, more than the test's {}", said.points, most));
        if (said.points == most && said.is_accepted) return with_verdict(Verdict::AC);
        if (said.points == 0) return with_verdict(Verdict::WA);
        if (test.score_use == ScoreUse::forbidden)
            return failed(
                "gave a part of the points, which is not supported where the tests of a min subtask have "
                "scores of their own");
        Check check = with_verdict(Verdict::PC);
        check.credit = credit_of(static_cast<long double>(said.points) / most);
        check.is_scored = true;
        return check;
    }

    double test_points() const { return test.max_score.value_or(checker.max_score); }

    Check failed(const std::string& what) const { return judge_error(role, checker, what, message_); }

    Check jury_failed() const {
        Check check = failed("reported its own failure");
        check.blames_jury = true;
        return check;
    }

    Check with_verdict(Verdict verdict) const {
        std::string message = message_.empty() && verdict == Verdict::WA
                                  ? fmt::format("rejected by the {}", role)
                                  : clip(message_, longest_message);
        for (const std::string& sought : checker.sought_messages) {
            if (contains_text(message_, sought) && !contains_text(message, sought))
                message += "\n..." + sought;
        }
        return {verdict, verdict == Verdict::AC ? full_credit : 0, message};
    }

    Check accepted() const {
        if (test.threshold) return failed("accepted without a score to hold against the threshold");
        Check check = with_verdict(Verdict::AC);
        if (!test.default_score || test.score_use == ScoreUse::ignored) return check;
        const long double share = std::min<long double>(*test.default_score / test_points(), highest_share);
        if (std::fabs(share - 1) > 1e-12L) check.credit = credit_of(share);
        if (check.credit < full_credit) check.verdict = Verdict::PC;
        return check;
    }

    Check within_threshold(long double cost, std::string_view shown) const {
        // The threshold was read as a double, so 0.1 meets 0.1 only as one.
        const bool exceeds = static_cast<double>(cost) > test.threshold.value_or(0);
        Check check = with_verdict(cost > 0 && !exceeds ? Verdict::AC : Verdict::WA);
        if (exceeds) {
            check.message = fmt::format("the score {} is above the threshold of {}{}{}", shown,
                                        test.threshold.value_or(0), message_.empty() ? "" : ": ",
                                        clip(message_, longest_message));
        }
        return check;
    }

    Check scored(std::string_view text, double most) const {
        if (test.score_use == ScoreUse::forbidden)
            return failed("gave a score, but this test can only pass or fail");
        const auto value = parse_decimal(trim(text));
        if (!value || *value < 0) return failed("gave " + in_quotes(trim(text)) + " as a score");
        if (test.threshold) return within_threshold(*value, trim(text));
        const long double share = most > 0 ? *value / most : 1;
        const bool may_exceed = test.score_use == ScoreUse::shared || test.score_use == ScoreUse::unbounded;
        if (may_exceed && share > highest_share)
            return failed(fmt::format("gave the score {}, more than the limit of {}", trim(text),
                                      most * highest_share));
        if (!may_exceed && share > 1 + 1e-12L)
            return failed(
                fmt::format("gave the score {}, more than the test's max_score of {}", trim(text), most));
        Check check = with_verdict(share >= 1 - 1e-12L ? Verdict::AC : share > 0 ? Verdict::PC : Verdict::WA);
        if (check.verdict == Verdict::PC || share > 1 + 1e-12L) check.credit = credit_of(share);
        check.is_scored = true;
        return check;
    }

    const Execution& execution_;
    std::string message_;
};

}  // namespace

Call prepare_checker(const Path& scratch, const Rules& rules, const Checker& checker, const Executable& built,
                     const Case& test, const Data& output) {
    // What judges a run while it lasts sees the very input of that run.
    const Data input = rules.is_checked_while_running() ? test.input : with_last_newline(test.input);
    const auto put = checker.takes_own_bytes ? place : place_clean;
    const std::string answer_file = put(scratch, "answer", test.answer);
    const std::string output_file =
        put(scratch, checker.protocol == Protocol::syzoj ? "user_out" : "output", output);
    const bool is_kattis = checker.protocol == Protocol::kattis;
    if (is_kattis) make_folders(scratch / "feedback");
    Strings arguments{place(scratch, "input", input)};
    switch (checker.protocol) {
        case Protocol::testlib: append(arguments, Strings{output_file, answer_file}); break;
        case Protocol::kattis: append(arguments, Strings{answer_file, scratch / "feedback/"}); break;
        case Protocol::cms:
        case Protocol::hustoj: append(arguments, Strings{answer_file, output_file}); break;
        case Protocol::scorer:
        case Protocol::qduoj: arguments.push_back(output_file); break;
        case Protocol::lemon:
            append(arguments,
                   Strings{output_file, answer_file, fmt::format("{}", test.settings.max_score.value_or(0)),
                           lemon_score_file, lemon_message_file});
            break;
        case Protocol::syzoj: arguments.clear(); break;
    }
    append(arguments, test.settings.checker_arguments);
    sandbox::Command command = tool_command(rules, built, arguments);
    command.limits.cpu_time = checker.time_limit.value_or(command.limits.cpu_time);
    command.limits.wall_time = command.limits.cpu_time + second;
    return {command, is_kattis ? Data::from_file(output_file) : Data()};
}

sandbox::Command prepare_interactor(const Path& scratch, const Rules& rules, const Checker& interactor,
                                    const Executable& built, const Case& test) {
    if (interactor.protocol == Protocol::kattis)
        return prepare_checker(scratch, rules, interactor, built, test, {}).command;
    Strings arguments{place(scratch, "input", test.input), scratch / "log",
                      place(scratch, "answer", test.answer)};
    append(arguments, test.settings.checker_arguments);
    return tool_command(rules, built, arguments);
}

Check read_judgement(const Path& scratch, const Question& question, const sandbox::Limits& limits,
                     const Execution& execution) {
    const sandbox::Outcome& outcome = execution.outcome;
    if (outcome.stopped_for != sandbox::Stop::none || outcome.signal != 0)
        return judge_error(question.role, question.checker, exec::describe_ending(outcome, limits),
                           outcome.error_output);
    Judgement judgement(question, execution);
    if (question.checker.is_hydros) return judgement.hydro(scratch);
    const Protocol protocol = question.checker.protocol;
    if (protocol == Protocol::scorer) return judgement.scorer();
    return protocol == Protocol::testlib ? judgement.testlib()
           : protocol == Protocol::cms   ? judgement.cms()
                                         : judgement.kattis(scratch);
}

Data read_interactor_log(const Path& scratch) {
    return exec::read_scratch_file(scratch, "log").value_or(Data());
}

std::optional<Data> take_next_pass(const Path& scratch) {
    auto input = exec::read_scratch_file(scratch, "feedback/nextpass.in");
    if (input) ::unlink((scratch / "feedback/nextpass.in").c_str());
    return input;
}

}  // namespace grader::judge
