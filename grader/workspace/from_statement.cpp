#include "workspace/from_statement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/folder_lock.hpp"
#include "formats/contest/contest.hpp"
#include "formats/folders/test_folder.hpp"
#include "spec/generate.hpp"
#include "spec/shapes.hpp"
#include "workspace/discovery.hpp"
#include "workspace/folder_problems.hpp"

namespace grader::workspace {
namespace {

using Json = nlohmann::ordered_json;
using statement::Reading;

// The keys that grader.json and config.json share.
Json settings_from(const Reading& reading) {
    Json settings = Json::object();
    if (reading.time_limit)
        settings["time_limit_ms"] =
            std::clamp(*reading.time_limit, millisecond, max_time_limit) / millisecond;
    if (reading.memory_limit)
        settings["memory_limit_mib"] = std::clamp(*reading.memory_limit, mib, max_memory_limit) / mib;
    const std::string tolerant = "float:" + reading.tolerance + (reading.ignores_case ? ":ignore-case" : "");
    settings["checker"] = !reading.tolerance.empty() ? tolerant
                          : reading.ignores_case     ? "ignore-case"
                                                     : "tokens";
    if (reading.has_several_answers) settings["several_answers"] = true;
    if (!reading.input_file.empty()) settings["input_file"] = reading.input_file;
    if (!reading.output_file.empty()) settings["output_file"] = reading.output_file;
    return settings;
}

FileTexts files_of_samples(const Reading& reading) {
    FileTexts files;
    for (std::size_t i = 0; i < reading.samples.size(); ++i) {
        files[fmt::format("sample-{}.in", i + 1)] = reading.samples[i].input;
        if (const auto& answer = reading.samples[i].answer)
            files[fmt::format("sample-{}.out", i + 1)] = *answer;
    }
    return files;
}

// An entry for the first kinds of random test, and one for each slow pattern that the conditions allow.
Json tests_for(const std::string& name, const spec::Spec& whole, const std::string& condition) {
    constexpr spec::Int trial_volume = 1000;
    Diagnostics errors;
    const spec::Spec spec =
        condition.empty() ? whole : spec::where(whole, condition, {}, errors).value_or(whole);
    Json entries = Json::array();
    const auto add = [&](const std::string& suffix, const char* key, const Json& value) {
        Json entry{{"name", name + "-" + suffix}};
        if (!condition.empty()) entry["where"] = condition;
        entry[key] = value;
        entries.push_back(entry);
    };
    add("random", "count", 3);
    for (spec::Shape shape : spec::slow_shapes(spec)) {
        shape.strategy.volume = std::min(shape.strategy.volume, trial_volume);
        if (!shape.key.empty() && shape.key != "random" && spec::draw_shape(spec, shape, 0, errors))
            add(shape.key, "pattern", shape.key);
    }
    return entries;
}

// One subtask must take every test.
std::vector<statement::Subtask> complete_subtasks(Reading& reading) {
    std::vector<statement::Subtask> subtasks = reading.subtasks;
    if (subtasks.empty() || contains_by(subtasks, &statement::Subtask::condition, "")) return subtasks;
    const long double given = total_of(
        subtasks, [](const statement::Subtask& one) { return parse_decimal(one.points).value_or(0); });
    subtasks.push_back({fmt::format("{:g}", std::max(reading.full_score.value_or(100) - given, 0.0L))});
    reading.doubts.push_back(fmt::format("no subtask takes every input, so one was added, with {} points",
                                         subtasks.back().points));
    return subtasks;
}

// With each key, and each item of a list, on a line.
std::string entry_text(const Json& entry) {
    const auto on_one_line = [](const Json& value) {
        return substitute(value.dump(0, ' ', false, Json::error_handler_t::replace),
                          {{",\n", ", "}, {"\n", ""}});
    };
    Strings lines;
    for (const auto& [key, value] : entry.items()) {
        const std::string text = value.is_array()
                                     ? "[\n    " + join(transformed(value, on_one_line), ",\n    ") + "\n  ]"
                                     : on_one_line(value);
        lines.push_back(fmt::format("  \"{}\": {}", key, text));
    }
    return "{\n" + join(lines, ",\n") + "\n}";
}

}  // namespace

Reading read_statement(const StatementText& text, const std::vector<Path>& tests,
                       const std::string& encoding) {
    constexpr std::size_t max_tests = 200;
    Strings inputs;
    Strings old_samples;
    for (const Path& test : tests) {
        if (inputs.size() == max_tests || why_unreadable(test, 256 * kib)) continue;
        (is_as_written(test, FileKind::received_sample) ? old_samples : inputs)
            .push_back(clean_text(read_file(test)).value_or(""));
    }
    try {
        const DecodedText decoded = decode_text(text.bytes, encoding);
        Reading reading = statement::read_statement(
            decoded.text, statement::markup_by_extension(lowercase_extension(text.file)), inputs,
            old_samples);
        if (decoded.is_guess) reading.doubts.push_back(note_on_guess(text.file, decoded.encoding));
        return reading;
    } catch (Refusal& refusal) {
        for (Diagnostic& error : refusal.errors) error.place = {text.file};
        throw;
    }
}

Received add_statement(const Path& source, const StatementText& text, Reading& reading) {
    const Path folder = source.parent_path();
    const FolderLock lock(folder);
    formats::Settings settings = open_settings();
    const Language* language = language_of(settings.workspace.languages, source);
    if (language == nullptr)
        throw Refusal{
            {{{display_path(source)}, "name a source, as in: grader add a.cpp --statement a.html"}}};
    const formats::Surroundings around = surroundings_of(settings, {});
    const formats::Contest contest(folder, folder, around);
    Received received{
        .source = source, .tests = contest.own_folder_of(source), .kept_source = has_entry(source)};

    Diagnostics ignored;
    const std::vector<Path> tests =
        transformed(contest.problem_for(source, ignored).problem.rules.tests, &TestCase::input);
    const auto is_users = [](const Path& test) { return !is_as_written(test, FileKind::received_sample); };
    reading = read_statement(text, tests, language->encoding);

    FileTexts texts = files_of_samples(reading);
    Json own = Json::object();
    const auto stored = formats::read_json(received.tests / formats::folder_settings_name, ignored);
    for (const char* key : {"title", "url", "time_limit_ms", "memory_limit_mib"}) {
        if (const formats::Node* value = stored ? stored->find(key) : nullptr)
            own[key] = value->kind == formats::Node::Kind::string
                           ? Json(value->text)
                           : Json(parse_integer(value->text).value_or(1));
    }
    own.update(settings_from(reading));
    if (reading.is_interactive) own["interactive"] = true;
    texts[formats::folder_settings_name] = own.dump(2) + "\n";
    const std::string spec = spec_beside(source);
    if (!reading.spec.empty()) texts[spec] = reading.spec;

    UserFiles files;
    for (std::size_t i = 1; !reading.samples.empty() && i <= formats::max_samples; ++i) {
        const Strings pair{fmt::format("sample-{}.in", i), fmt::format("sample-{}.out", i)};
        if (texts.contains(pair[0]) ||
            (has_entry(received.tests / pair[0]) && !is_users(received.tests / pair[0])))
            update_together(pair, texts, files, received);
    }
    update_together({formats::folder_settings_name}, texts, files, received);
    if (texts.contains(spec) || (has_entry(spec) && !is_users(spec)))
        update_together({spec}, texts, files, received);
    if (!received.kept_source) files.create(source, "");
    refuse_if_any(files.commit());
    return received;
}

NewProblem problem_from_statement(const std::string& name, const Path& root, const StatementText& text,
                                  Reading& reading) {
    const Path folder = Path("testdata") / name;
    Diagnostics errors;
    const std::vector<TestCase> tests =
        formats::find_tests(root / folder, formats::Naming::extensions, errors);
    reading = read_statement(text, transformed(tests, &TestCase::input), "");
    if (reading.is_interactive)
        throw Refusal{{{{text.file},
                        "the problem is interactive, so it needs an interactor",
                        "Start from: grader new " + name + " --type interactive"}}};
    NewProblem problem;
    Json entry = reading.title.empty() ? Json::object() : Json{{"title", reading.title}};
    entry.update(settings_from(reading));
    for (const auto& [file, bytes] : files_of_samples(reading)) {
        if (why_unreadable(root / folder / file, std::ssize(bytes)) ||
            read_file(root / folder / file) != bytes)
            problem.files.emplace_back(folder / file, bytes);
    }
    if (const std::optional<spec::Spec> spec =
            reading.spec.empty() ? std::nullopt : spec::parse(reading.spec, {}, errors)) {
        entry["spec"] = problem.files.emplace_back(folder / "input.spec", reading.spec).first;
        const std::vector<statement::Subtask> subtasks = complete_subtasks(reading);
        entry["generate"] = subtasks.empty() ? tests_for("large", *spec, "") : Json::array();
        for (std::size_t i = 0; i < subtasks.size(); ++i) {
            const std::string& condition = subtasks[i].condition;
            Json subtask{
                {"name", fmt::format("subtask{}", i + 1)},
                {"points", Json::parse(fmt::format(
                               "{:g}", std::min(parse_decimal(subtasks[i].points).value_or(0), 1e5L)))}};
            subtask[condition.empty() ? "tests" : "where"] =
                condition.empty() ? Json::array({"*"}) : Json(condition);
            entry["subtasks"].push_back(subtask);
            const bool is_last_alike =
                std::none_of(subtasks.begin() + static_cast<std::ptrdiff_t>(i) + 1, subtasks.end(),
                             [&](const auto& later) { return later.condition == condition; });
            for (const Json& test :
                 is_last_alike ? tests_for(subtask["name"], *spec, condition) : Json::array())
                entry["generate"].push_back(test);
        }
    }
    problem.entry = entry_text(entry);
    return problem;
}

}  // namespace grader::workspace
