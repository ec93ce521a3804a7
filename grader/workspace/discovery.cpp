#include "workspace/discovery.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/contest/contest.hpp"
#include "workspace/folder_problems.hpp"
#include "workspace/overrides.hpp"

namespace grader::workspace {
namespace {

Strings names_of(const std::vector<Problem>& problems) {
    Strings names;
    for (const Problem& problem : problems) names.push_back(problem.name);
    return names;
}

bool takes_answers(const Problem& problem) {
    return problem.rules.is_output_only();
}

// For an output-only problem, a FILE that is no program holds answers, which are listed as a solution.
void list_answers(Workspace& workspace, const Request& request, const formats::Surroundings& around) {
    for (Problem& problem : workspace.problems) {
        for (const std::string& file : takes_answers(problem) ? request.files : Strings{}) {
            const bool is_answers = is_folder(file) || (is_file(file) && request.language.empty() &&
                                                        language_of(workspace.languages, file) == nullptr);
            if (!is_answers || listed_as(problem, file) != nullptr) continue;
            Diagnostics errors;
            const bool is_archive = is_file(file) && lowercase_extension(file) == ".zip";
            const Path path = is_archive ? unpack(absolute_path(file), around, errors) : absolute_path(file);
            refuse_if_any(errors);
            problem.authoring.solutions.push_back(
                {{.name = file, .file = path, .language = answers_language}});
        }
    }
}

// The user may have given a problem's name or a class's folder as a FILE.
void refuse_mistaken_files(const Workspace& workspace, const Request& request) {
    for (const std::string& file : request.problems.empty() ? request.files : Strings{}) {
        if (is_file(file) || (is_folder(file) && std::ranges::any_of(workspace.problems, takes_answers)))
            continue;
        if (contains(workspace.configured_names, file))
            refuse(fmt::format("{0} is a problem, not a file; did you mean --problem {0}?", file));
        if (is_folder(file) && !formats::is_package("."))
            refuse(fmt::format(
                "{0} is a folder, not a file; did you mean --problem {0}, or --submissions {0}?", file));
    }
}

void keep_named(Workspace& workspace, const Request& request, const formats::Surroundings& around) {
    const Strings known = names_of(workspace.problems);
    std::erase_if(workspace.problems,
                  [&](const Problem& problem) { return !contains(request.problems, problem.name); });
    for (const std::string& name : request.problems) {
        if (contains(known, name)) continue;
        if (!is_folder(name) && !is_file(name)) {
            refuse(known.empty() || contains(name, '/')
                       ? "there is no folder or file " + in_quotes(name) +
                             (workspace.config.empty() ? ", and no config.json" : "")
                       : "there is no problem " + in_quotes(name) + did_you_mean(name, known));
        }
        Problem problem = load_path(name, around);
        if (contains(names_of(workspace.problems), problem.name)) problem.name = name;
        workspace.problems.push_back(std::move(problem));
    }
}

void keep_implied(Workspace& workspace, const Request& request, Fallback fallback) {
    Strings wanted;
    for (const std::string& file : request.files) {
        const Strings implied = implied_problems(workspace, file);
        if (implied.empty() && fallback == Fallback::bare_problem) {
            workspace.root = real_path(".");
            workspace.problems = {bare_problem()};
            return;
        }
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

// Any language, if the solutions are not known yet, as with a class.
std::vector<const Language*> languages_in_use(const Workspace& workspace, const Request& request) {
    Strings names{request.language};
    for (const std::string& file : request.files) {
        const Language* own = language_of(workspace.languages, file);
        if (own != nullptr && request.language.empty()) names.push_back(own->name);
    }
    for (const Problem& problem : workspace.problems) {
        for (const Program* program : programs_of(problem)) names.push_back(program->language);
    }
    std::vector<const Language*> used;
    for (const Language& language : workspace.languages) {
        if (request.files.empty() || contains(names, language.name)) used.push_back(&language);
    }
    return used;
}

void add_personal_includes(Problem& problem, const std::vector<Path>& folders) {
    const auto add = [&](std::vector<Path>& own) {
        for (const Path& folder : folders) {
            if (!contains(own, folder)) own.push_back(folder);
        }
    };
    add(problem.rules.include_folders);
    for (Solution& solution : problem.authoring.solutions) add(solution.program.include_folders);
    for (auto* trusted : {&problem.rules.reference, &problem.authoring.stress_reference}) {
        if (*trusted) add((*trusted)->include_folders);
    }
}

formats::Settings settings_from(const std::optional<Path>& config) {
    Diagnostics errors;
    formats::Settings settings = formats::load_settings(config, errors);
    refuse_if_any(errors);
    return settings;
}

}  // namespace

formats::Settings open_settings() {
    return settings_from(formats::find_config("."));
}

Workspace open_workspace(const Request& request, Fallback fallback) {
    // A package in the current folder is nearer than any config.json above it.
    const bool in_package = formats::is_package(".") && !is_file("config.json") && request.problems.empty();
    formats::Settings settings = in_package ? settings_from(std::nullopt) : open_settings();
    Workspace& workspace = settings.workspace;
    const formats::Surroundings around = surroundings_of(settings, request);

    refuse_mistaken_files(workspace, request);
    workspace.has_named_solutions = !request.files.empty();
    const bool were_received = workspace.has_named_solutions &&
                               std::ranges::all_of(request.files, formats::was_received, absolute_path);
    if (!request.problems.empty()) {
        keep_named(workspace, request, around);
    } else if (!workspace.problems.empty() && !were_received) {
        keep_implied(workspace, request, fallback);
    } else {
        const bool may_be_bare = fallback == Fallback::bare_problem ||
                                 (fallback == Fallback::bare_without_config && !request.files.empty());
        workspace.problems = problems_here(workspace, request, around, may_be_bare);
    }
    for (Problem& problem : workspace.problems)
        add_personal_includes(problem, settings.personal.include_folders);
    apply_overrides(workspace, request);
    list_answers(workspace, request, around);
    if (auto note = describe_personal(settings.personal, languages_in_use(workspace, request)))
        workspace.problems.front().origin.notes.push_back(std::move(*note));
    return std::move(workspace);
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

Workspace open_for_history(const Request& request) {
    Workspace workspace = open_workspace(request);
    for (Problem& problem : workspace.problems) {
        const Origin& origin = problem.origin;
        const Path path = !origin.selector.empty()                   ? real_path(origin.selector)
                          : problem.name == origin.folder.filename() ? origin.folder
                                                                     : origin.folder / problem.name;
        if (!problem.origin.is_config() && path != workspace.root)
            problem.name = path.lexically_relative(workspace.root);
    }
    return workspace;
}

}  // namespace grader::workspace
