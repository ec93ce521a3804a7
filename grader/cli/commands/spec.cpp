#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "spec/guess.hpp"
#include "workflow/samples.hpp"
#include "workspace/discovery.hpp"
#include "workspace/overrides.hpp"

namespace grader::cli {
namespace {

struct SpecOptions {
    Subject subject;

    void declare(Flags& flags) {
        flags.operands("FILE", subject.files, "The solution whose input is meant");
        subject.declare_problems(flags);
    }
};

std::string guessed_text(const Problem& problem) {
    const spec::Guess guess = spec::guess(workflow::inputs_of(workflow::samples_of(problem)));
    if (guess.samples.empty()) refuse("there is no spec, and no sample such as test/1.in to guess one from");
    if (!guess.spec) refuse("no structure fits the samples; write a spec, as in: n:1..100; a[n]:1..1e9");
    return "# Guessed from " + count_of(guess.samples.size(), "sample") +
           ". Correct the bounds by the statement.\n" + guess.spec->text();
}

Status print_spec(const SpecOptions& options) {
    Workspace workspace = open_workspace(options.subject, workspace::Fallback::bare_problem);
    if (workspace.problems.size() != 1) refuse("which problem is this for? Add --problem NAME");
    Problem& problem = workspace.problems.front();
    workspace::choose_inputs(problem, "", options.subject, workspace.languages);
    const std::string text = problem.authoring.spec ? problem.authoring.spec->text() : guessed_text(problem);
    Output().show(printable_lines(trim(text)) + "\n");
    return Status::ok;
}

}  // namespace

Command spec_command() {
    return make_command("spec", "Print the input's spec, or guess one from the samples",
                        "grader spec a.cpp > a.spec", print_spec);
}

}  // namespace grader::cli
