#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "cli/selection.hpp"
#include "workflow/generate/write_tests.hpp"
#include "workflow/prepare.hpp"

namespace grader::cli {
namespace {

struct GenerateOptions {
    Subject subject;
    TestFilter filter;
    MachineOptions machine;
    std::string out;

    void declare(Flags& flags) {
        flags.text("-o,--out", out, "DIR", "Where to write NAME.in and NAME.out");
        flags.make_required();
        subject.declare_problems(flags);
        filter.declare(flags);
        machine.declare(flags);
    }
};

void refuse_to_overwrite_sources(const Problem& problem, const Path& folder) {
    for (const TestCase& test : problem.rules.tests) {
        if (!test.input.empty() && real_path(test.input) == real_path(folder / (test.name + ".in"))) {
            refuse("--out would overwrite the hand-written test " + display_path(test.input) +
                   "; choose another folder");
        }
    }
}

Status write_tests(const GenerateOptions& options) {
    const Output output;
    Workspace workspace = open_workspace(options.subject);
    for (Problem& problem : workspace.problems) problem.rules.time_inference.reset();
    Engine engine(workspace, options.machine);
    std::vector<workflow::Assignment> assignments = select_tests(workspace, options.filter);
    for (workflow::Assignment& assignment : assignments)
        workflow::complete_last_lines(assignment.problem.rules);
    const auto folder_for = [&](const Problem& problem) {
        return options.subject.problems.size() == 1 ? Path(options.out) : Path(options.out) / problem.name;
    };
    if (is_file(options.out)) refuse("--out must be a folder, but " + options.out + " is a file");
    for (const workflow::Assignment& assignment : assignments)
        refuse_to_overwrite_sources(assignment.problem, folder_for(assignment.problem));

    const auto prepared = workflow::prepare(engine.pool, assignments, engine.progress);
    Diagnostics errors;
    for (const workflow::Prepared& problem : prepared) append(errors, problem.errors);
    refuse_if_any(errors);

    UserFiles files;
    std::string done;
    for (std::size_t i = 0; i < assignments.size(); ++i) {
        const Problem& problem = assignments[i].problem;
        for (const std::string& line : workflow::put_tests(problem, prepared[i], folder_for(problem), files))
            done += printable(problem.name + ": " + line) + "\n";
    }
    commit_or_refuse(files);
    output.show(done);
    return Status::ok;
}

}  // namespace

Command generate_command() {
    return make_command("generate", "Write every test's input and answer to a folder",
                        "grader generate --problem library2 --out tests", write_tests);
}

}  // namespace grader::cli
