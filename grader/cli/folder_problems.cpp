#include "cli/folder_problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/printable.hpp"
#include "cli/cache_settings.hpp"
#include "cli/discovery.hpp"
#include "formats/contest/contest.hpp"
#include "formats/folders/foreign_packages.hpp"
#include "formats/judges/judges.hpp"
#include "formats/package.hpp"
#include "formats/syntax/zip_file.hpp"
#include "store/session.hpp"

namespace grader::cli {
namespace {

void refuse_if_broken(Diagnostics errors, const Subject& subject) {
    if (!subject.checker.empty())
        std::erase_if(errors,
                      [](const Diagnostic& error) { return error.detail == formats::needs_own_checker; });
    if (!errors.empty()) throw Refusal{errors};
}

void require_tests(const Problem& problem, Diagnostics& errors) {
    if (problem.rules.tests.empty() && !problem.origin.is_package() && errors.empty())
        errors.push_back(
            {problem.origin.defined_at, "there is no package here, and no tests such as 1.in and 1.out"});
}

[[noreturn]] void refuse_for_no_tests(const Workspace& workspace, const Subject& subject) {
    if (!workspace.config.empty() && subject.files.empty())
        throw Refusal{{{{display_path(workspace.config)}, "there are no problems"}}};
    std::vector<Path> passed_over;
    formats::find_config(".", &passed_over);
    std::string advice;
    for (const Path& file : passed_over)
        advice += fmt::format("Passed over {}, which has no \"problems\" or \"languages\" of the grader's\n",
                              display_path(file));
    refuse(fmt::format("there is no {}, and no package or test/ folder here",
                       workspace.config.empty() ? "config.json in this folder or above it"
                                                : "problem in " + display_path(workspace.config)),
           advice +
               "To get samples: grader listen, or grader add FILE\n"
               "To judge on the tests in some folder: --problem FOLDER, or --problem . for this one\n"
               "To set a problem of your own: grader new NAME");
}

// Reads each folder once, however many sources ask.
class Contests {
public:
    explicit Contests(const formats::Surroundings& around) : around_(around) {}

    const formats::Contest& at(const Path& source_folder, const Path& base) {
        return read_.try_emplace({source_folder, base}, source_folder, base, around_).first->second;
    }

    // In test/ here, or else in that beside it.
    formats::SourceProblem tests_of(const Path& source, Diagnostics& errors) {
        const Path beside = source.parent_path();
        const Path here = real_path(".");
        if (here != beside && formats::test_folder_in(here) && !formats::was_received(source)) {
            formats::SourceProblem found = at(beside, here).problem_for(source, errors);
            if (!found.problem.rules.tests.empty() || !formats::test_folder_in(beside)) return found;
        }
        // A package's test/ or tests/ is a part of it.
        if (formats::test_folder_in(beside) && formats::has_own_rules(beside)) {
            Problem package = formats::load_folder(beside, around_, errors);
            package.origin.selector = display_path(beside);
            return {std::move(package)};
        }
        return at(beside, beside).problem_for(source, errors);
    }

private:
    const formats::Surroundings& around_;
    std::map<std::pair<Path, Path>, formats::Contest> read_;
};

Problem problem_for(const std::string& file, const Workspace& workspace, const Subject& subject,
                    Contests& contests, bool may_be_bare) {
    Diagnostics errors;
    auto [problem, others] = contests.tests_of(absolute_path(file), errors);
    // Tests that were gathered for the source, and not loaded as a folder.
    if (problem.origin.selector.empty() && !(may_be_bare && problem.rules.tests.empty())) {
        std::vector<Path> inputs;
        for (const TestCase& test : problem.rules.tests) inputs.push_back(test.input);
        formats::are_plain_tests(problem.origin.folder, inputs, errors);
    }
    refuse_if_broken(errors, subject);
    if (!problem.rules.tests.empty() || problem.origin.is_package()) return problem;
    if (may_be_bare) {
        // Where loose samples may lie.
        problem.origin.folder = real_path(".");
        if (problem.origin.selector.empty()) {
            problem.name = bare_problem().name;
            problem.origin.defined_at = {};
        }
        return problem;
    }
    if (!is_file(file)) throw Refusal{{{{file}, "no such file"}}};
    if (others.empty() && problem.origin.selector.empty()) refuse_for_no_tests(workspace, subject);
    if (others.empty()) {
        require_tests(problem, errors);
        throw Refusal{errors};
    }
    const std::string folder = display_path(problem.origin.folder);
    refuse(fmt::format("which problem is {} for? {} has tests only for {}", file, folder,
                       clip(join(others, ", "), 200)),
           fmt::format("To add one: {}\nTo judge on another's: name it after that problem, as in {}_{}\nTo "
                       "judge on all: --problem {}",
                       shell_command({program_name(), "add", file}), others.front(),
                       Path(file).filename().string(), folder));
}

bool is_same_problem(const Problem& left, const Problem& right) {
    const auto same_test = [](const TestCase& one, const TestCase& other) {
        return one.name == other.name &&
               (one.input == other.input || digest_of_path(one.input) == digest_of_path(other.input));
    };
    return left.name == right.name && left.origin.folder == right.origin.folder &&
           std::equal(left.rules.tests.begin(), left.rules.tests.end(), right.rules.tests.begin(),
                      right.rules.tests.end(), same_test);
}

}  // namespace

formats::Surroundings surroundings_of(formats::Settings& settings) {
    const auto new_scratch = [&workspace = settings.workspace] {
        const auto session = std::make_shared<store::Session>(real_path(cache_folder()));
        workspace.leases.push_back(session);
        Path folder = session->folder() / "unpacked";
        make_folders(folder);
        return folder;
    };
    return {settings.workspace.languages, settings.personal.include_folders, new_scratch};
}

// An archive often holds the package's folder and not its contents.
Path unpack(const Path& archive, const formats::Surroundings& around, Diagnostics& errors) {
    Path folder = around.new_scratch() / archive.stem();
    make_folders(folder);
    formats::unpack_zip(archive, folder, errors);
    std::vector<Path> entries = list_folder(folder);
    std::erase_if(entries, [](const Path& entry) { return is_litter(entry.filename()); });
    const bool is_wrapped =
        entries.size() == 1 && is_folder(entries.front()) && !formats::has_own_rules(folder);
    return is_wrapped ? real_path(entries.front()) : folder;
}

Problem load_path(const std::string& path, const Subject& subject, const formats::Surroundings& around) {
    Diagnostics errors;
    const bool is_archive = !is_folder(path);
    if (is_archive && !contains(Strings{".zip", ".kpp"}, lowercase_extension(path)))
        errors.push_back({{path}, "a problem must be a folder or a .zip file"});
    const Path folder =
        is_archive && errors.empty() ? unpack(absolute_path(path), around, errors) : real_path(path);
    Problem problem = errors.empty() ? formats::load_folder(folder, around, errors) : Problem{};
    require_tests(problem, errors);
    for (Diagnostics* some : {&errors, &problem.origin.warnings}) {
        for (Diagnostic& one : *some) {
            if (is_archive) one.place.file = replace_all(one.place.file, display_path(folder), path);
        }
    }
    refuse_if_broken(errors, subject);
    if (is_archive) problem.origin.test_folder.clear();
    problem.origin.selector = path;
    return problem;
}

Problem bare_problem() {
    const Path here = real_path(".");
    return {.name = "stress", .origin = {.folder = here, .test_folder = here / "test"}};
}

std::vector<Problem> problems_here(const Workspace& workspace, const Subject& subject,
                                   const formats::Surroundings& around, bool may_be_bare) {
    if (formats::has_own_rules(".")) return {load_path(".", subject, around)};
    if (auto refusal = may_be_bare ? std::nullopt : formats::foreign_package_around(real_path(".")))
        throw Refusal{{*refusal}};
    Contests contests(around);
    Strings files = subject.files;
    if (files.empty()) {
        for (const Path& source : contests.at(real_path("."), real_path(".")).sources_with_tests())
            files.push_back(display_path(source));
    }
    if (files.empty()) {
        if (const auto folder = formats::test_folder_in("")) return {load_path(*folder, subject, around)};
        if (!may_be_bare) refuse_for_no_tests(workspace, subject);
        return {bare_problem()};
    }

    std::vector<Problem> problems;
    Indexes owners;
    for (const std::string& file : files) {
        Problem problem =
            problem_for(file, workspace, subject, contests, may_be_bare || subject.files.empty());
        const auto known = std::find_if(problems.begin(), problems.end(), [&](const Problem& other) {
            return is_same_problem(problem, other);
        });
        owners.push_back(static_cast<std::size_t>(known - problems.begin()));
        if (known != problems.end()) continue;
        if (std::any_of(problems.begin(), problems.end(),
                        [&](const Problem& other) { return other.name == problem.name; }))
            problem.name = file;
        problems.push_back(std::move(problem));
    }
    // Being listed is what tells a FILE's problem from the others.
    for (std::size_t i = 0; i < files.size() && (problems.size() > 1 || subject.files.empty()); ++i) {
        Problem& problem = problems[owners[i]];
        problem.authoring.solutions.push_back(
            {as_solution(program_from(files[i], subject.language, problem, workspace.languages), problem,
                         workspace.languages)});
    }
    return problems;
}

}  // namespace grader::cli
