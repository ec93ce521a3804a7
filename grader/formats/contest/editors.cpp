#include "formats/contest/editors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "formats/contest/companion.hpp"
#include "formats/folders/test_folder.hpp"

namespace grader::formats {
namespace {

bool is_numbered_as(const Path& file, const std::string& before, std::string_view after) {
    const std::string name = lowercase(file.filename().native());
    return name.size() > before.size() + after.size() && name.starts_with(before) && name.ends_with(after) &&
           is_number(name.substr(before.size(), name.size() - before.size() - after.size()));
}

// Only the tools' own names count: beside a source, a.out or output.txt is likely to be what it last printed.
bool is_sample_of(const Path& file, const std::string& name) {
    return is_numbered_as(file, name + "_input", ".txt") || is_numbered_as(file, name + "_output", ".txt") ||
           is_numbered_as(file, name + "_", ".in") || is_numbered_as(file, name + "_", ".ans") ||
           is_numbered_as(file, name + ".in", "") || is_numbered_as(file, name + ".ans", "");
}

// Without its answer, in1.txt is anybody's scratch file.
bool is_cf_tool_sample(const Path& file) {
    const std::string name = file.filename();
    return is_numbered_as(file, "in", ".txt")
               ? is_file(file.parent_path() / ("ans" + name.substr(2)))
               : is_numbered_as(file, "ans", ".txt") && is_file(file.parent_path() / ("in" + name.substr(3)));
}

// Each is called .SOURCE_HASH.prob. The hash is of the source's path, so a folder that has moved has several.
std::vector<Path> cph_files(const std::vector<Path>& beside, const std::string& name) {
    const auto folder =
        std::ranges::find_if(beside, [](const Path& entry) { return entry.native().ends_with("/.cph"); });
    std::vector<Path> files = folder != beside.end() ? list_folder(*folder) : std::vector<Path>{};
    std::erase_if(files, [&](const Path& file) {
        const std::string whole = lowercase(file.filename().native());
        return file.extension() != ".prob" || Path(whole.substr(0, whole.rfind('_'))).stem() != "." + name;
    });
    return files;
}

Path likeliest_cph_file(const std::vector<Path>& files, const Path& source, Strings& notes) {
    if (files.size() == 1) return files.front();
    const auto merit = [&](const Path& file) {
        Diagnostics ignored;
        std::error_code unknown;
        return std::tuple(read_json(file, ignored).value_or(Node{})["srcPath"].text == source,
                          file.filename().native().starts_with("." + source.filename().native()),
                          last_write_time(file, unknown));
    };
    const Path& best = *std::ranges::max_element(files, {}, merit);
    if (!std::get<0>(merit(best)))
        notes.push_back(
            fmt::format("CPH has {} for it; took {}", count_of(files.size(), "file"), display_path(best)));
    return best;
}

void add_cph_samples(Problem& problem, const Path& file, const Surroundings& around, Diagnostics& errors) {
    const auto root = read_json(file, errors);
    if (!root) return;
    NodeReader reader(file, errors);
    const SentProblem sent = read_sent_problem(reader, *root);
    problem.title = sent.title;
    problem.rules.limits = sent.limits;
    problem.rules.task = sent.files;
    problem.origin.defined_at = {display_path(file)};
    const Path scratch = around.new_scratch();
    for (std::size_t i = 0; i < sent.samples.size(); ++i) {
        TestCase& test = problem.rules.tests.emplace_back(TestCase{.name = fmt::format("cph-{}", i + 1)});
        write_file(test.input = scratch / (test.name + ".in"), sent.samples[i].input);
        // CPH leaves it empty until the user fills it in.
        if (sent.samples[i].answer.empty()) {
            problem.origin.missing_answers[test.name] = {
                problem.origin.defined_at,
                "test " + test.name + " has no answer: fill in its expected output in CPH"};
        } else {
            write_file(test.answer = scratch / (test.name + ".out"), sent.samples[i].answer);
        }
    }
    if (sent.is_interactive) leave_to_interactor(problem);
    if (!reader.string(root->find("customCheckerPath")).value_or("").empty())
        problem.origin.notes.emplace_back("CPH's custom checker is not used; name one with --checker");
}

}  // namespace

bool has_editor_samples(const std::vector<Path>& beside, const std::string& name) {
    return !cph_files(beside, name).empty() ||
           std::ranges::any_of(beside, [&](const Path& file) { return is_sample_of(file, name); });
}

void add_editor_samples(Problem& problem, const Path& source, const std::vector<Path>& beside,
                        const std::string& name, const Surroundings& around, Diagnostics& errors) {
    if (const std::vector<Path> stored = cph_files(beside, name); !stored.empty())
        add_cph_samples(problem, likeliest_cph_file(stored, source, problem.origin.notes), around, errors);
    std::vector<Path> files;
    for (const Path& file : beside) {
        if (is_sample_of(file, name) || is_cf_tool_sample(file)) files.push_back(file);
        if (lowercase(file.filename().native()) == name + ".testcases")
            problem.origin.notes.push_back(display_path(file) +
                                           " is not read; :CompetiTest convert makes files of it");
    }
    append(problem.rules.tests, pair_tests(source.parent_path(), files, Naming::any, errors));
}

}  // namespace grader::formats
