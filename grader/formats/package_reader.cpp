#include "formats/package_reader.hpp"

#include <algorithm>

namespace grader::formats {

void PackageReader::note_unbounded_scores() {
    problem.origin.has_unbounded_scores = true;
    note("scores have no upper bound here; the maximum that is shown is nominal");
}

void PackageReader::note(const std::string& message) {
    if (problem.origin.notes.size() < max_diagnostics) add_new(problem.origin.notes, message);
}

void PackageReader::stop_at(const Place& place, const std::string& limit) {
    if (!is_stopped_) error(place, limit);
    is_stopped_ = true;
}

bool PackageReader::goes_on() const {
    throw_if_interrupted();
    return !is_stopped_ && errors.size() < max_diagnostics;
}

std::optional<std::string> PackageReader::why_unusable(const Path& file, Bytes max_size,
                                                       const Path& folder) const {
    const bool is_outside = !is_within(real_path(file), folder.empty() ? root : folder);
    if (is_outside && (is_file(file) || is_folder(file))) return "it lies outside the package";
    return why_unreadable(file, max_size);
}

bool PackageReader::check_file(const Path& file, Bytes max_size) {
    const auto reason = why_unusable(file, max_size);
    if (reason) error(file, *reason);
    return !reason;
}

Program PackageReader::program_at(const Path& path, const std::string& language) {
    throw_if_interrupted();
    Program program =
        make_program(path.lexically_relative(root), path.lexically_normal(), language, problem, languages);
    if (program.language.empty())
        program.language = path.has_extension() ? path.extension().string().substr(1) : "unknown";
    program.boundary = root;
    if (is_folder(path) && holds(path)) {
        append(errors, walk_folder(path).errors);
    } else {
        check_file(path, max_source_size);
    }
    return program;
}

void PackageReader::add_test(const Place& place, TestCase test) {
    count_memory(place, memory_of(rules.tests.emplace_back(std::move(test))));
    if (rules.tests.size() > max_tests) stop_at(place, over_limit(max_tests, "test"));
}

bool PackageReader::count_memory(const Place& place, std::size_t bytes) {
    constexpr std::size_t limit = 128 * mib;
    if ((memory_ += bytes) <= limit) return true;
    stop_at(place,
            "the commands, arguments and texts of all tests exceed the limit of " + format_size(limit));
    return false;
}

void PackageReader::offer_for_stress(const Invocation& generator) {
    if (authoring.stress_generators.size() < 8)
        authoring.stress_generators.emplace_back(generator).arguments.emplace_back("{seed}");
}

void PackageReader::add_language(const Language& language) {
    if (language_named(languages, language.name) == nullptr) languages.push_back(language);
}

bool PackageReader::has_room_for(std::size_t programs) {
    if (programs <= max_programs && programs * rules.tests.size() <= max_expected_results) return true;
    error(over_limit(max_programs, "program") + ", or of " +
          count_of(max_expected_results, "expected result"));
    return false;
}

bool PackageReader::count_expected(const Place& place, std::size_t results) {
    if ((expected_results_ += results) <= max_expected_results) return true;
    stop_at(place, over_limit(max_expected_results, "expected result"));
    return false;
}

bool PackageReader::add_solution(const Place& place, Solution solution) {
    const std::vector<TestRule>& demands =
        authoring.solutions.emplace_back(std::move(solution)).expectation.rules;
    return std::ranges::all_of(
        demands, [&](const TestRule& rule) { return count_expected(place, rule.tests.size()); });
}

std::size_t memory_of(const Strings& words) {
    return total_of(words, [](const std::string& word) { return 32 + word.size(); });
}

std::size_t memory_of(const TestCase& test) {
    std::size_t bytes = memory_of(test.checker_arguments) + memory_of(test.solution_arguments) +
                        test.data_source.input_text.value_or("").size() +
                        test.data_source.answer_text.value_or("").size();
    for (const auto& [validator, arguments] : test.validator_arguments) bytes += 64 + memory_of(arguments);
    // Each test has its own copy of its programs.
    const auto add = [&](const Program& program, const Strings& arguments) {
        for (const auto& [name, value] : program.constants) bytes += 64 + name.size() + value.size();
        for (const Path& file : program.extra_sources) bytes += 256 + file.native().size();
        bytes += memory_of(arguments);
    };
    if (test.generator) add(test.generator->program, test.generator->arguments);
    if (test.data_source.reference) add(*test.data_source.reference, {});
    return bytes;
}

std::string text_or_empty(const Path& file, Bytes max_size) {
    return why_unreadable(file, max_size) ? "" : read_file(file);
}

bool file_mentions(const Path& file, const Strings& signs) {
    const std::string text = text_or_empty(file);
    return std::ranges::any_of(signs, [&](const std::string& sign) { return contains_text(text, sign); });
}

TestRule rule_for(Indexes tests, const Verdicts& permitted, const Verdicts& required) {
    TestRule rule{.tests = std::move(tests), .permitted = permitted, .required = required};
    for (Verdicts* verdicts : {&rule.permitted, &rule.required}) {
        if (contains(*verdicts, Verdict::AC)) verdicts->push_back(Verdict::PC);
        if (contains(*verdicts, Verdict::RE) && !contains(*verdicts, Verdict::MLE))
            append(*verdicts, {Verdict::MLE, Verdict::OLE});
    }
    return rule;
}

}  // namespace grader::formats
