#include "workflow/statement/shown_samples.hpp"

#include <set>

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "judge/tasks/tasks.hpp"
#include "model/statement_files.hpp"

namespace grader::workflow {
namespace {

[[noreturn]] void refuse_sample(const TestCase& test, const std::string& reason, const std::string& advice) {
    throw Refusal{
        {{judge::place_of(test), "the sample " + test.name + " cannot be shown: " + reason, advice}}};
}

std::string text_to_show(const TestCase& test, const Data& data) {
    if (data.size() > booklet::max_sample_size)
        refuse_sample(test, "it is larger than " + format_size(booklet::max_sample_size), "");
    return decode_text(data.text(), "").text;
}

const PreparedTest& made_test(const Prepared& prepared, std::size_t test) {
    return prepared.tests[test].value();  // NOLINT(bugprone-unchecked-optional-access)
}

}  // namespace

Indexes distinct_samples(const Rules& rules, const Prepared& prepared) {
    std::set<std::pair<Digest, Digest>> seen;
    return indexes_where(rules.tests.size(), [&](std::size_t test) {
        if (!rules.tests[test].is_sample) return false;
        const PreparedTest& made = made_test(prepared, test);
        return seen.emplace(made.input.content.digest, made.answer.content.digest).second ||
               rules.tests[test].copy_of.empty();
    });
}

std::string dialogue_of(judge::Worker& worker, const Problem& problem, const Prepared& prepared,
                        std::size_t test) {
    const Rules& rules = problem.rules;
    const TestCase& settings = rules.tests[test];
    if (const Path file = written_dialogue(problem, settings); !file.empty())
        return text_to_show(settings, Data::from_file(file));
    std::vector<Program> programs;
    if (rules.reference) programs.push_back(*rules.reference);
    for (const Solution& solution : problem.authoring.solutions) {
        if (solution.expectation.accepted_everywhere()) programs.push_back(solution.program);
    }
    const bool is_interactive = std::holds_alternative<Interactive>(rules.task);
    const PreparedTest& made = made_test(prepared, test);
    const judge::Case given{settings, made.input.content.data, made.answer.content.data};
    for (const Program& program : is_interactive ? programs : std::vector<Program>{}) {
        const judge::Executable& built = worker.build(program, sources::Author::contestant);
        if (!built.ready()) continue;
        const judge::SolutionRun run = run_task(
            worker,
            {rules, built, given, judge::reference_limits(rules, built), judge::Repeats::none, true, true});
        if (run.passed() && !run.transcript.empty())
            return text_to_show(settings,
                                Data::of(replace_all(run.transcript, "\n\n[next pass]\n", "\n---\n")));
    }
    refuse_sample(
        settings,
        is_interactive ? "no accepted solution passes it in a dialogue of at most " +
                             format_size(judge::max_whole_dialogue)
                       : "only an interactor's dialogue can be recorded",
        "Write the dialogue into " + Path(name_of_original(settings)).filename().string() +
            ".interaction beside it: < before each line that the solution reads, > before the others.");
}

std::vector<booklet::Sample> shown_samples(judge::Worker& worker, const Problem& problem,
                                           const Prepared& prepared) {
    return transformed(distinct_samples(problem.rules, prepared), [&](std::size_t test) {
        const TestCase& settings = problem.rules.tests[test];
        const auto stand_ins = sample_stand_ins(problem, settings);
        if (problem.rules.interactor() != nullptr || !written_dialogue(problem, settings).empty())
            return booklet::Sample{.dialogue = dialogue_of(worker, problem, prepared, test)};
        const auto shown = [&](const Strings& extensions, const judge::CleanText& own) {
            for (const std::string& extension : extensions) {
                if (stand_ins.contains(extension))
                    return text_to_show(settings, Data::from_file(stand_ins.at(extension)));
            }
            return text_to_show(settings, own.content.data);
        };
        const PreparedTest& made = made_test(prepared, test);
        return booklet::Sample{shown({".in.statement"}, made.input),
                               shown({".ans.statement", ".out"}, made.answer)};
    });
}

}  // namespace grader::workflow
