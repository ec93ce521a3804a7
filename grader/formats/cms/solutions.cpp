// sol/: the graders or stubs, the reference, and the solutions with their @check- comments.
#include <fmt/format.h>

#include <algorithm>

#include "formats/cms/task.hpp"

namespace grader::formats::cms {
namespace {

bool is_stub_file(const Path& file) {
    return file.stem() == "grader" || file.stem() == "stub";
}

void read_stubs(Reader& reader) {
    const char* preferred = reader.rules.interactor() != nullptr ? "stub" : "grader";
    for (const Path& file : list_folder(reader.root / "sol")) {
        const Language* language = language_of(reader.languages, file);
        if (!is_stub_file(file) || language == nullptr) continue;
        if (!reader.rules.stubs.contains(language->name) || file.stem() == preferred) reader.add_stub(file);
    }
}

// A link to a neighbour stands for that neighbour.
Path linked_solution(const Reader& reader, const Path& file) {
    const Path target = real_path(file);
    const bool is_neighbour = target.parent_path() == reader.root / "sol";
    return is_neighbour && reader.language_for(target) == reader.language_for(file) ? target : file;
}

using enum Verdict;
const std::map<std::string, TestRule> check_meanings{
    {"accepted", {.permitted = {AC}}},
    {"partial-score", {.permitted = {AC, PC}, .required = {PC}}},
    {"wrong-answer", {.required = {WA}}},
    {"time-limit-exceeded", {.required = {TLE}}},
    {"wall-time-limit-exceeded", {.required = {TLE}}},
    {"memory-limit-exceeded", {.required = {MLE}}},
    {"runtime-error", {.required = {RE, MLE, OLE}}},
    {"zero", {.required = {WA, TLE, MLE, OLE, RE}}},
};

// By a subtask's index, then by the name of the check.
using SubtaskChecks = std::map<std::pair<std::size_t, std::string>, TestRule>;

void read_check(Reader& reader, const Place& place, std::string_view text, SubtaskChecks& checks) {
    const std::string name(text.substr(0, text.find(':')));
    if (!check_meanings.contains(name) || name.size() == text.size()) {
        return reader.error(place, "unknown check " + in_quotes("@check-" + name) +
                                       "; one looks like \"@check-accepted: SUBTASK...\"");
    }
    const std::vector<Subtask>& subtasks = reader.rules.subtasks;
    for (const std::string& pattern : split_words(text.substr(name.size() + 1))) {
        if (pattern == "*/" || pattern == "*)" || pattern == "}" || !reader.goes_on()) break;
        const std::string glob = replace_all(replace_all(pattern, "\\", "\\\\"), "[", "\\[");
        bool matches = false;
        for (std::size_t i = 0; i < subtasks.size(); ++i) {
            if (!glob_matches(glob, subtasks[i].name)) continue;
            matches = true;
            checks[{i, name}] = check_meanings.at(name);
        }
        if (!matches)
            reader.warn(place, "this is not checked, since no subtask matches " + in_quotes(pattern));
    }
}

// Nothing if the source has no checks.
std::optional<Expectation> expectation_in(Reader& reader, const Path& file) {
    constexpr std::string_view marker = "@check-";
    SubtaskChecks checks;
    Place place{display_path(file)};
    for (const std::string& line : split_lines(text_or_empty(file))) {
        ++place.line;
        if (const std::size_t at = line.find(marker); at != std::string::npos)
            read_check(reader, place, trim(std::string_view(line).substr(at + marker.size())), checks);
    }
    if (checks.empty()) return std::nullopt;
    const std::vector<Subtask>& subtasks = reader.rules.subtasks;
    Expectation expectation{
        .is_stated = true, .overall = {}, .subtasks = std::vector<Verdicts>(subtasks.size())};
    for (auto& [key, rule] : checks) {
        if (rule.required.empty()) {
            expectation.subtasks[key.first] = rule.permitted;
            continue;
        }
        rule.scope = subtasks[key.first].name;
        rule.tests = subtasks[key.first].tests;
        expectation.rules.push_back(std::move(rule));
    }
    return expectation;
}

}  // namespace

void read_reference(Reader& reader) {
    read_stubs(reader);
    if (!reader.rules.needs_answers()) return;
    // Where the answers are stored, it does not matter which of several is the official one.
    const auto found = reader.find_program({"sol/solution", "sol/soluzione"}, "official solution",
                                           is_folder(reader.root / "output"));
    if (found)
        reader.rules.reference = reader.as_solution(reader.program(linked_solution(reader, found->file)));
    reader.authoring.answers_are_outputs = reader.rules.checkers.empty() || found;
}

void read_solutions(Reader& reader) {
    Rules& rules = reader.rules;
    std::map<Path, bool> is_official;
    Strings others;
    for (const Path& file : list_folder(reader.root / "sol")) {
        if (is_litter(file.filename()) || is_stub_file(file) || is_stub_library(file) ||
            file.extension() == ".hpp")
            continue;
        if (is_folder(file) ||
            (reader.language_for(file).empty() &&
             !contains(Strings{".cs", ".hs", ".pas", ".php", ".rb"}, lowercase_extension(file)))) {
            others.push_back(file.filename());
        } else {
            is_official[linked_solution(reader, file)] |=
                file.stem() == "solution" || file.stem() == "soluzione";
        }
    }
    if (!others.empty()) reader.note("not taken for solutions: " + clip(join(others, ", "), 200));
    if (!reader.has_room_for(is_official.size())) return;
    Strings unchecked;
    for (const auto& [file, official] : is_official) {
        const Program program = reader.program(file);
        // task-maker runs a solution by itself where its language has no grader.
        if (!rules.stubs.empty() && rules.stub_for(program.language, reader.languages) == nullptr) {
            rules.stubs[program.language] = {};
            reader.note(fmt::format("there is no grader or stub for {}, so solutions in it run alone",
                                    program.language));
        }
        std::optional<Expectation> expectation = expectation_in(reader, file);
        if (!expectation && !official) {
            expectation = {.is_stated = true, .overall = {}};
            unchecked.push_back(file.filename());
        }
        const Solution solution{reader.as_solution(program), expectation.value_or(Expectation{})};
        if (!reader.add_solution({display_path(file)}, solution)) return;
        std::vector<Solution>& solutions = reader.authoring.solutions;
        if (official) std::rotate(solutions.begin(), solutions.end() - 1, solutions.end());
    }
    if (!unchecked.empty())
        reader.note("without @check- comments, any result counts as expected: " +
                    clip(join(unchecked, ", "), 200));
}

}  // namespace grader::formats::cms
