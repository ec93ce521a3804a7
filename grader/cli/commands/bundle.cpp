#include "sources/bundle.hpp"

#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "workspace/discovery.hpp"

namespace grader::cli {
namespace {

struct BundleOptions {
    Subject subject;

    void declare(Flags& flags) {
        flags.operands("FILE", subject.files, "The solution");
        subject.declare_problems(flags);
        flags.texts("--flags", subject.build_flags, "FLAGS", "More compiler flags, such as '-Ilib'");
        subject.declare_language(flags);
    }
};

// As a judge would build it: far from its headers and the include folders.
void require_compiling(Workspace& workspace, Program program, const std::string& text) {
    for (Problem& problem : workspace.problems) problem = {.name = problem.name, .origin = problem.origin};
    Engine engine(workspace, {});
    program.name = "the bundle of " + program.name;
    program.file = engine.context.cache.new_scratch_path() / ("bundle" + program.file.extension().native());
    make_folders(program.file.parent_path());
    write_file(program.file, text);
    program.include_folders.clear();
    const build::Executable& built = engine.pool.worker().build(program, sources::Author::contestant);
    if (built.status == build::Executable::Status::no_toolchain) throw MachineError(built.error);
    if (!built.ready())
        refuse(program.name + " does not compile",
               replace_all(built.error, display_path(program.file), program.file.filename().native()));
}

Status print_bundle(const BundleOptions& options) {
    const Subject& subject = options.subject;
    if (subject.files.size() != 1) refuse("name one solution, as in: grader bundle a.cpp");
    const std::string& file = subject.files.front();
    Workspace workspace = open_workspace(subject, workspace::Fallback::bare_problem);
    const Problem& problem = workspace.problems.front();
    const Program program =
        as_solution(workspace::program_from(file, subject.language, problem, workspace.languages), problem,
                    workspace.languages);
    const Language& language = *language_named(workspace.languages, program.language);
    const sources::Sources sources = gather_sources(program, language, sources::Author::setter);
    if (!sources.error.empty()) refuse(sources.error);
    std::string text = sources.files.front().text;
    if (language.syntax == Syntax::c) {
        text = sources::bundle(sources, program.extra_sources);
        require_compiling(workspace, program, text);
    } else if (sources.files.size() > 1 + program.extra_sources.size()) {
        refuse("only C and C++ can be bundled, and " + file + " needs " +
               display_path(sources.files.back().original));
    }
    Output().show(text);
    return Status::ok;
}

}  // namespace

Command bundle_command() {
    return make_command("bundle", "Print one source to submit, with its own headers in it",
                        "grader bundle a.cpp > submit.cpp", print_bundle);
}

}  // namespace grader::cli
