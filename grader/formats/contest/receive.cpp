#include "formats/contest/receive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/folder_lock.hpp"
#include "base/user_files.hpp"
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

bool holds_text(const Path& file, const std::string& text) {
    return !why_unreadable(file, std::ssize(text)) && read_file(file) == text;
}

// Empty if the folder's settings do not have it.
std::string stored_setting(const Path& folder, const std::string& key) {
    Diagnostics ignored;
    const auto root = read_json(folder / folder_settings_name, ignored);
    const Node* value = root ? root->find(key) : nullptr;
    return value != nullptr ? value->text : "";
}

bool was_sent_before(const Path& folder, const SentProblem& sent) {
    return !sent.url.empty() && stored_setting(folder, "url") == sent.url &&
           stored_setting(folder, "title") == sent.title;
}

// Whether what is in the folder, if anything, may be of this same problem.
bool can_hold(const Path& folder, const SentProblem& sent, const FileTexts& samples) {
    if (!is_folder(folder)) return !has_entry(folder);
    if (was_sent_before(folder, sent)) return true;
    if (has_entry(folder / folder_settings_name) && stored_setting(folder, "title") != sent.title)
        return false;
    return std::ranges::all_of(samples, [&](const auto& sample) {
        return !has_entry(folder / sample.first) || holds_text(folder / sample.first, sample.second);
    });
}

// Brings these files to their texts in `wanted`, and removes those that it lacks. If the user has changed
// one, all are kept: an input and its answer go together.
void update_together(const Strings& names, const FileTexts& wanted, UserFiles& files, Received& received) {
    Strings outdated;
    bool is_users = false;
    for (const std::string& name : names) {
        const Path file = received.tests / name;
        if (!has_entry(file) || (wanted.contains(name) && holds_text(file, wanted.at(name)))) continue;
        outdated.push_back(display_path(file));
        is_users = is_users || why_not_replaceable(file, FileKind::received_sample);
    }
    append(is_users ? received.differing : received.updated, outdated);
    for (const std::string& name : names) {
        const Path file = received.tests / name;
        // An answer without an input would break the problem.
        if (is_users && (has_entry(file) || file.extension() != ".in")) continue;
        if (wanted.contains(name)) {
            files.put(file, FileKind::received_sample, wanted.at(name));
        } else {
            files.remove(file, FileKind::received_sample);
        }
    }
}

// What the user has added to the settings, such as a checker, is no difference.
bool has_sent_settings(const Path& folder, const SentProblem& sent) {
    Diagnostics ignored;
    const auto stored = read_json(folder / folder_settings_name, ignored);
    const auto wanted = parse_json(settings_text(sent), folder_settings_name, ignored);
    return stored && wanted &&
           std::ranges::all_of(
               Strings{"time_limit_ms", "memory_limit_mib", "input_file", "output_file", "interactive"},
               [&](const std::string& key) {
                   const Node* one = stored->find(key);
                   const Node* other = wanted->find(key);
                   return one == nullptr || other == nullptr ? one == other : one->text == other->text;
               });
}

}  // namespace

Received receive_problem(const SentProblem& sent, const Path& folder, const SourceTemplate& start,
                         const Languages& languages, Diagnostics& errors) {
    const FolderLock lock(folder);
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
    UserFiles files;
    const bool is_correction = was_sent_before(received.tests, sent);
    for (std::size_t i = 1; i <= (is_correction ? max_samples : sent.samples.size()); ++i)
        update_together({fmt::format("sample-{}.in", i), fmt::format("sample-{}.out", i)}, texts, files,
                        received);
    if (!has_sent_settings(received.tests, sent))
        update_together({folder_settings_name}, texts, files, received);
    if (!received.kept_source) files.create(received.source, start.text);
    append(errors, files.commit());
    return received;
}

}  // namespace grader::formats
