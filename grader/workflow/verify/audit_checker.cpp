// Checks that the checker tells right from wrong.
#include <fmt/format.h>

#include "base/printable.hpp"
#include "judge/check.hpp"
#include "workflow/verify/audit.hpp"

namespace grader::workflow {
namespace {

Place place_of_checker(const Problem& problem) {
    return problem.rules.checkers.empty() ? problem.origin.defined_at
                                          : Place{display_path(problem.rules.checkers.front().program.file)};
}

// The last one, and the first and the middle number. Other words may be labels that no checker needs to read.
std::vector<std::string_view> tokens_that_matter(std::string_view answer) {
    std::vector<std::string_view> numbers;
    std::vector<std::string_view> chosen;
    for (std::size_t start = 0, end = 0; end < answer.size(); start = ++end) {
        while (end < answer.size() && !is_space(answer[end])) ++end;
        if (end == start) continue;
        chosen = {answer.substr(start, end - start)};
        if (parse_decimal(chosen.front())) numbers.push_back(chosen.front());
    }
    for (const std::size_t index : {std::size_t{0}, numbers.size() / 2}) {
        if (index + 1 < numbers.size() && numbers[index].data() != chosen.back().data())
            chosen.push_back(numbers[index]);
    }
    return chosen;
}

// A few, evenly spread, of those whose answers are quick to check.
Indexes tests_to_corrupt(const Audit& audit) {
    constexpr std::size_t enough = 8;
    const Indexes fit = filtered(audit.tests, [&](std::size_t test) {
        const Data& answer = audit.answer(test).data;
        return answer.size() <= 4 * mib && split_words(answer.read(0, 4 * kib)).size() > 1;
    });
    const std::size_t count = std::min(enough, fit.size());
    return transformed(all_indexes(count), [&](std::size_t i) { return fit[i * fit.size() / count]; });
}

}  // namespace

void check_checker(Audit& audit) {
    const Problem& problem = audit.problem;
    if (problem.rules.is_checked_while_running() || audit.tests.empty()) return;
    const Place place = place_of_checker(problem);
    const auto has_blank_answer = [&](std::size_t test) { return is_blank(audit.answer(test).data); };
    if (problem.rules.checkers.empty() && std::ranges::all_of(audit.tests, has_blank_answer)) {
        audit.findings.error(
            "lenient-checker",
            {place, "the checker accepts empty output on every test, since every answer is empty"},
            "Mend the answers or the reference.");
    }
    const auto check_one = [&](Worker& worker, std::size_t index, Findings& findings) {
        const judge::Case test = audit.case_of(index);
        const auto try_output = [&](const std::string& what, const Data& output, bool is_right) {
            const judge::Check check = check_output(worker, problem.rules, test, output);
            const bool accepted = check.accepts();
            if (check.verdict != Verdict::JE && accepted == is_right) return;
            const std::string action = check.verdict == Verdict::JE ? "fails on"
                                       : accepted                   ? "accepts"
                                                                    : "rejects";
            findings.error(
                is_right ? "strict-checker" : "lenient-checker",
                {place, fmt::format("the checker {} {} (test {})", action, what, test.settings.name),
                 check.message},
                is_right ? "Mend the checker or the answer."
                         : "Make it read the whole output, and reject whatever it cannot read.",
                action + " " + what);
        };
        if (problem.authoring.answers_are_outputs) try_output("the answer itself", test.answer, true);
        if (!has_blank_answer(index)) try_output("empty output", {}, false);
        try_output("garbled output", Data::of("#garbled 9x9 \xff\n"), false);
    };
    audit.for_each("Checking the checker", problem.rules.checkers.empty() ? Indexes{} : audit.tests,
                   check_one);
}

void check_checker_reads_all(Audit& audit) {
    const Problem& problem = audit.problem;
    if (problem.rules.is_checked_while_running() || problem.rules.checkers.empty() ||
        !problem.authoring.answers_are_outputs)
        return;
    const auto check_one = [&](Worker& worker, std::size_t index, Findings& findings) {
        const judge::Case test = audit.case_of(index);
        const judge::Check whole = check_output(worker, problem.rules, test, test.answer);
        if (!whole.accepts() || whole.credit == 0) return;
        const auto goes_unnoticed = [&](const std::string& output) {
            const judge::Check check = check_output(worker, problem.rules, test, Data::of(output));
            return check.accepts() && check.credit >= whole.credit;
        };
        const std::string answer = test.answer.text();
        const std::string garbage = "#9x9?";
        for (const std::string_view token : tokens_that_matter(answer)) {
            const std::string before(answer.data(), token.data());
            if (!goes_unnoticed(before + garbage + answer.substr(before.size() + token.size()))) continue;
            return findings.warn(
                "lenient-checker",
                {place_of_checker(problem),
                 "the checker ignores part of the output (test " + test.settings.name + ")",
                 fmt::format("It accepts the answer with {} in place of {} on line {}.", in_quotes(garbage),
                             in_quotes(token), 1 + std::ranges::count(before, '\n'))},
                "Make it check everything that the statement asks for.", "ignored part");
        }
        if (!goes_unnoticed(answer + garbage + "\n")) return;
        findings.note(
            "lenient-checker",
            {place_of_checker(problem),
             "the checker accepts more text after a right output (test " + test.settings.name + ")"},
            "If that is not meant, make it reject whatever is left.", "more text");
    };
    audit.for_each("Corrupting answers", tests_to_corrupt(audit), check_one);
}

}  // namespace grader::workflow
