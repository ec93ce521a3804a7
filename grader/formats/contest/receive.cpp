#include "formats/contest/receive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/new_files.hpp"
#include "formats/contest/contest.hpp"
#include "formats/syntax/json_file.hpp"

namespace grader::formats {
namespace {

using FileTexts = std::map<std::string, std::string>;

// For text that is printable.
std::string json_string(const std::string& text) {
    return fmt::format("\"{}\"", substitute(text, {{"\\", "\\\\"}, {"\"", "\\\""}}));
}

std::string settings_text(const SentProblem& sent) {
    Strings members{"\"title\": " + json_string(sent.title), "\"url\": " + json_string(sent.url),
                    fmt::format("\"time_limit_ms\": {}", sent.limits.time / millisecond),
                    fmt::format("\"memory_limit_mib\": {}", sent.limits.memory / mib)};
    if (!sent.files.input_file.empty())
        members.push_back("\"input_file\": " + json_string(sent.files.input_file));
    if (!sent.files.output_file.empty())
        members.push_back("\"output_file\": " + json_string(sent.files.output_file));
    if (sent.is_interactive) members.emplace_back("\"interactive\": true");
    return "{\n  " + join(members, ",\n  ") + "\n}\n";
}

FileTexts sample_files(const SentProblem& sent) {
    FileTexts files;
    for (std::size_t i = 0; i < sent.samples.size(); ++i) {
        files[fmt::format("sample-{}.in", i + 1)] = sent.samples[i].input;
        files[fmt::format("sample-{}.out", i + 1)] = sent.samples[i].answer;
    }
    return files;
}

// Whether what is in the folder, if anything, may be of this same problem.
bool can_hold(const Path& folder, const SentProblem& sent, const FileTexts& samples) {
    if (!is_folder(folder)) return !has_entry(folder);
    if (has_entry(folder / folder_settings_name)) {
        Diagnostics ignored;
        const auto root = read_json(folder / folder_settings_name, ignored);
        const Node* title = root ? root->find("title") : nullptr;
        if (title == nullptr || title->text != sent.title) return false;
        const Node* url = root->find("url");
        if (url != nullptr && url->text == sent.url) return true;
    }
    return std::all_of(samples.begin(), samples.end(), [&](const auto& sample) {
        const Path file = folder / sample.first;
        return !has_entry(file) ||
               (!why_unreadable(file, max_settings_size) && read_file(file) == sample.second);
    });
}

}  // namespace

Received receive_problem(const SentProblem& sent, const Path& folder, const SourceTemplate& start,
                         const Languages& languages) {
    FileTexts texts = sample_files(sent);
    const Path tests = test_folder_in(folder).value_or(folder / "test");
    const Strings names = names_for(sent);
    std::string name = names.front();
    for (std::size_t attempt = 1; !can_hold(tests / name, sent, texts); ++attempt) {
        name = attempt < names.size() ? names[attempt]
                                      : fmt::format("{}_{}", names.back(), attempt - names.size() + 2);
    }
    Received received{.source = folder / (name + start.extension),
                      .tests = tests / name,
                      .taken_name = name == names.front() ? "" : names.front()};
    for (const Path& source : sources_in(folder, languages)) {
        if (lowercase(source.stem().native()) == name && !has_entry(received.source))
            received.source = source;
    }
    received.kept_source = has_entry(received.source);

    texts[folder_settings_name] = settings_text(sent);
    NewFiles files;
    for (const auto& [file, text] : texts) {
        if (!has_entry(received.tests / file)) files.create(received.tests / file, text);
    }
    if (!received.kept_source) files.create(received.source, start.text);
    files.keep();
    return received;
}

}  // namespace grader::formats
