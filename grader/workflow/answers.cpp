#include "workflow/answers.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/printable.hpp"

namespace grader::workflow {
namespace {

// What "3", "003", "input3" and "output_003" have in common.
std::string core_of_name(const std::string& name) {
    std::string core = lowercase(Path(name).filename().native());
    for (const std::string_view word : {"input", "output", "answer"}) {
        if (core.starts_with(word)) core.erase(0, core.find_first_not_of("_-.", word.size()));
    }
    if (core.empty() || core.find_first_not_of("0123456789") != std::string::npos) return core;
    return core.substr(std::min(core.find_first_not_of('0'), core.size() - 1));
}

// Empty for a file that is no answer, such as an input that lies beside them.
std::string name_in(const Path& file) {
    const std::string extension = lowercase_extension(file);
    if (extension == ".in" || lowercase(file.filename().native()).starts_with("input")) {
        if (!contains(Strings{".out", ".ans"}, extension)) return "";
    }
    const bool has_extension = contains(Strings{".out", ".ans", ".txt", ".output"}, extension);
    return has_extension ? Path(file).replace_extension() : file;
}

using FileId = std::pair<dev_t, ino_t>;

FileId id_of(const Path& file) {
    struct stat status {};
    ::stat(file.c_str(), &status);
    return {status.st_dev, status.st_ino};
}

}  // namespace

build::Executable gather_answers(const Rules& rules, const Program& solution, Strings& notes) {
    const auto refusal = [&](const std::string& reason) {
        return build::Executable{build::Executable::Status::compile_error, reason, solution.name};
    };
    std::set<std::string> names;
    std::map<std::string, std::set<std::string>> names_by_core;
    std::set<FileId> keys;
    for (const TestCase& test : rules.tests) {
        if (!test.answer.empty()) keys.insert(id_of(test.answer));
        names.insert(name_of_original(test));
        names_by_core[core_of_name(name_of_original(test))].insert(name_of_original(test));
    }
    const bool is_one_file = !is_folder(solution.file);
    const Path base = is_one_file ? solution.file.parent_path() : solution.file;
    std::map<std::string, Path> files;
    Strings strays;
    Strings links;
    for (const Path& file : is_one_file ? std::vector{solution.file} : list_files(base)) {
        const std::string shown = file.lexically_relative(base);
        const std::string name = name_in(shown);
        const std::set<std::string>& tests =
            names.contains(name) ? std::set{name} : names_by_core[core_of_name(name)];
        if (name.empty() || tests.empty()) {
            strays.push_back(shown);
        } else if (is_link(file) || real_path(file) != real_path(base) / shown ||
                   keys.contains(id_of(file))) {
            links.push_back(shown);
        } else if (tests.size() > 1) {
            return refusal(fmt::format("{} may answer any of the tests {}; call it as one of them", shown,
                                       join({tests.begin(), tests.end()}, ", ")));
        } else if (const auto reason = why_unreadable(file, max_answer_file_size)) {
            return refusal(fmt::format("{}: {}", shown, *reason));
        } else if (const auto [other, is_new] = files.emplace(*tests.begin(), file); !is_new) {
            return refusal(fmt::format("{} and {} both answer test {}",
                                       other->second.lexically_relative(base).native(), shown, other->first));
        }
    }
    const std::string unused = clip(join(strays, ", "), 300);
    if (!links.empty())
        notes.push_back(solution.name + ": links earn nothing; put the answers in their place: " +
                        clip(join(links, ", "), 300));
    if (files.empty() && links.empty() && !names.empty()) {
        return refusal(fmt::format("no file is named after a test, as {}.out is{}", *names.begin(),
                                   unused.empty() ? "" : "; there are only " + unused));
    }
    if (!unused.empty()) notes.push_back(solution.name + ": named after no test, and not judged: " + unused);

    build::Executable answers{.name = solution.name, .answers = std::map<std::string, Path>()};
    Key identity("answers");
    for (const auto& [name, file] : files) identity.add(name).add(digest_of_path(file));
    answers.identity = identity.digest();
    for (const TestCase& test : rules.tests) {
        if (const auto file = files.find(name_of_original(test)); file != files.end())
            answers.answers->emplace(test.name, file->second);
    }
    return answers;
}

}  // namespace grader::workflow
