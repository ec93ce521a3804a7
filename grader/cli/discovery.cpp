#include "cli/discovery.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "cli/cache_settings.hpp"
#include "cli/overrides.hpp"
#include "formats/config/config.hpp"
#include "formats/package.hpp"
#include "formats/syntax/zip_file.hpp"
#include "store/session.hpp"

namespace grader::cli {
namespace {

Strings names_of(const std::vector<Problem>& problems) {
    Strings names;
    for (const Problem& problem : problems) names.push_back(problem.name);
    return names;
}

// An archive often holds the package's folder and not its contents.
Path unpack(const Path& archive, Workspace& workspace, Diagnostics& errors) {
    const auto session = std::make_shared<store::Session>(real_path(cache_folder()));
    workspace.leases.push_back(session);
    Path folder = session->folder() / "unpacked" / archive.stem();
    make_folders(folder);
    formats::unpack_zip(archive, folder, errors);
    std::vector<Path> entries = list_folder(folder);
    std::erase_if(entries, [](const Path& entry) { return is_litter(entry.filename()); });
    return entries.size() == 1 && is_folder(entries.front()) ? real_path(entries.front()) : folder;
}

Problem load_path(const std::string& path, Workspace& workspace) {
    Diagnostics errors;
    const bool is_archive = !is_folder(path);
    if (is_archive && !contains(Strings{".zip", ".kpp"}, lowercase_extension(path)))
        errors.push_back({{path}, "a problem must be a folder or a .zip file"});
    const Path folder =
        is_archive && errors.empty() ? unpack(absolute_path(path), workspace, errors) : real_path(path);
    Problem problem = errors.empty() ? formats::load_package(folder, workspace.languages, errors) : Problem{};
    for (Diagnostics* some : {&errors, &problem.origin.warnings}) {
        for (Diagnostic& one : *some) {
            if (is_archive) one.place.file = replace_all(one.place.file, display_path(folder), path);
        }
    }
    if (!errors.empty()) throw Refusal{errors};
    if (is_archive) problem.origin.test_folder.clear();
    problem.origin.selector = path;
    return problem;
}

// Here, or else beside the solution.
std::optional<std::string> problem_here(const Strings& files) {
    if (formats::is_package(".")) return ".";
    for (const Path& base : {Path(), files.empty() ? Path() : Path(files.front()).parent_path()}) {
        for (const char* folder : {"test", "tests"}) {
            if (!list_files(base / folder, 1).empty() || why_unlistable(base / folder)) return base / folder;
        }
    }
    return std::nullopt;
}

bool takes_answers(const Problem& problem) {
    return problem.rules.is_output_only();
}

// For an output-only problem, a FILE that is no program is a solution of its own kind.
void list_answers(Workspace& workspace, const Subject& subject) {
    for (Problem& problem : workspace.problems) {
        for (const std::string& file : takes_answers(problem) ? subject.files : Strings{}) {
            const bool is_answers = is_folder(file) || (is_file(file) && subject.language.empty() &&
                                                        language_of(workspace.languages, file) == nullptr);
            if (!is_answers || listed_as(problem, file) != nullptr) continue;
            Diagnostics errors;
            const bool is_archive = is_file(file) && lowercase_extension(file) == ".zip";
            const Path path =
                is_archive ? unpack(absolute_path(file), workspace, errors) : absolute_path(file);
            if (!errors.empty()) throw Refusal{errors};
            problem.authoring.solutions.push_back(
                {{.name = file, .file = path, .language = answers_language}});
        }
    }
}

// For a FILE that is a problem or a class instead.
void refuse_mistaken_files(const Workspace& workspace, const Subject& subject) {
    for (const std::string& file : subject.problems.empty() ? subject.files : Strings{}) {
        if (is_file(file) || (is_folder(file) && std::ranges::any_of(workspace.problems, takes_answers)))
            continue;
        if (contains(workspace.configured_names, file))
            refuse(fmt::format("{0} is a problem, not a file; did you mean --problem {0}?", file));
        if (is_folder(file) && !formats::is_package("."))
            refuse(fmt::format(
                "{0} is a folder, not a file; did you mean --problem {0}, or --submissions {0}?", file));
    }
}

void make_bare(Workspace& workspace) {
    workspace.root = real_path(".");
    workspace.problems = {
        {.name = "stress", .origin = {.folder = workspace.root, .test_folder = workspace.root / "test"}}};
}

void keep_named(Workspace& workspace, const Subject& subject) {
    const Strings known = names_of(workspace.problems);
    std::erase_if(workspace.problems,
                  [&](const Problem& problem) { return !contains(subject.problems, problem.name); });
    for (const std::string& name : subject.problems) {
        if (contains(known, name)) continue;
        if (!is_folder(name) && !is_file(name)) {
            refuse(known.empty() || contains(name, '/')
                       ? "there is no folder or file " + in_quotes(name) +
                             (known.empty() ? ", and no config.json" : "")
                       : "there is no problem " + in_quotes(name) + did_you_mean(name, known));
        }
        Problem problem = load_path(name, workspace);
        if (contains(names_of(workspace.problems), problem.name)) problem.name = name;
        workspace.problems.push_back(std::move(problem));
    }
}

void keep_implied(Workspace& workspace, const Subject& subject, Fallback fallback) {
    if (workspace.problems.empty())
        throw Refusal{{{{display_path(workspace.config)}, "there are no problems"}}};
    Strings wanted;
    for (const std::string& file : subject.files) {
        const Strings implied = implied_problems(workspace, file);
        if (implied.empty() && fallback == Fallback::bare_problem) return make_bare(workspace);
        if (implied.empty() && !is_file(file)) throw Refusal{{{{file}, "no such file"}}};
        if (implied.empty())
            refuse("which problem is " + file +
                   " for? Add --problem with one of: " + clip(join(names_of(workspace.problems), ", "), 300));
        append(wanted, implied);
    }
    if (!wanted.empty())
        std::erase_if(workspace.problems,
                      [&](const Problem& problem) { return !contains(wanted, problem.name); });
}

}  // namespace

Workspace open_workspace(const Subject& subject, Fallback fallback) {
    // A package that one stands in is nearer than any config.json above it.
    const bool in_package = formats::is_package(".") && !is_file("config.json") && subject.problems.empty();
    const auto config = in_package ? std::nullopt : formats::find_config(".");
    Diagnostics errors;
    Workspace workspace = config ? formats::load_config(*config, errors) : Workspace{.root = real_path(".")};
    if (!errors.empty()) throw Refusal{errors};

    refuse_mistaken_files(workspace, subject);
    workspace.has_named_solutions = !subject.files.empty();
    if (!subject.problems.empty()) {
        keep_named(workspace, subject);
    } else if (config) {
        keep_implied(workspace, subject, fallback);
    } else if (const auto here = problem_here(subject.files)) {
        Problem problem = load_path(*here, workspace);
        workspace.problems = {std::move(problem)};
    } else if (fallback == Fallback::bare_problem) {
        make_bare(workspace);
    } else {
        refuse("there is no config.json in this folder or above it, and no package or test/ folder here",
               "To judge on the tests in some folder: --problem FOLDER, or --problem . for this one\nTo set "
               "a problem of your own: grader new NAME");
    }
    apply_overrides(workspace, subject);
    list_answers(workspace, subject);
    return workspace;
}

const Solution* listed_as(const Problem& problem, const std::string& file) {
    const Path path = absolute_path(file);
    for (const Solution& solution : problem.authoring.solutions) {
        if (solution.program.file == path ||
            (solution.program.name == file && solution.program.language == answers_language) ||
            (solution.program.name == file && !is_file(path) && problem.origin.is_package()))
            return &solution;
    }
    return nullptr;
}

Strings implied_problems(const Workspace& workspace, const std::string& file) {
    Strings implied;
    for (const Problem& problem : workspace.problems) {
        if (workspace.problems.size() == 1 || listed_as(problem, file) != nullptr)
            implied.push_back(problem.name);
    }
    if (!implied.empty()) return implied;
    const Strings known = names_of(workspace.problems);
    const Path path = absolute_path(file);
    for (Path folder = path.parent_path(); folder.has_filename() && folder != workspace.root;
         folder = folder.parent_path()) {
        if (contains(known, folder.filename().string())) return {folder.filename()};
    }
    return contains(known, path.stem().string()) ? Strings{path.stem()} : Strings{};
}

Program program_from(const std::string& file, const std::string& language, const Problem& problem,
                     const Languages& languages) {
    if (const auto reason = why_not_a_program(file, language, languages)) throw Refusal{{{{file}, *reason}}};
    return make_program(file, absolute_path(file), language, problem, languages);
}

Workspace open_for_history(const Subject& subject) {
    Workspace workspace = open_workspace(subject);
    for (Problem& problem : workspace.problems) {
        const Path path = real_path(problem.origin.selector);
        if (!problem.origin.is_config() && path != workspace.root)
            problem.name = path.lexically_relative(workspace.root);
    }
    return workspace;
}

}  // namespace grader::cli
