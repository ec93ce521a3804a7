#include "workspace/receive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/folder_lock.hpp"
#include "base/user_files.hpp"
#include "formats/contest/contest.hpp"

namespace grader::workspace {
namespace {

using formats::folder_settings_name;
using formats::SentProblem;

nlohmann::ordered_json settings_of(const SentProblem& sent) {
    nlohmann::ordered_json settings{{"title", sent.title},
                                    {"url", sent.url},
                                    {"time_limit_ms", sent.limits.time / millisecond},
                                    {"memory_limit_mib", sent.limits.memory / mib}};
    if (!sent.files.input_file.empty()) settings["input_file"] = sent.files.input_file;
    if (!sent.files.output_file.empty()) settings["output_file"] = sent.files.output_file;
    if (sent.is_interactive) settings["interactive"] = true;
    return settings;
}

FileTexts sample_files(const SentProblem& sent) {
    FileTexts files;
    for (std::size_t i = 0; i < sent.samples.size(); ++i) {
        files[fmt::format("sample-{}.in", i + 1)] = sent.samples[i].input;
        files[fmt::format("sample-{}.out", i + 1)] = sent.samples[i].answer;
    }
    return files;
}

// A site's text must not end the comment or the string that it stands in.
std::string filled_template(const std::string& text, const SentProblem& sent) {
    const auto harmless = [](const std::string& value) {
        return substitute(value, {{"\\", "/"},
                                  {"\"", "'"},
                                  {"''", "' '"},
                                  {"''", "' '"},
                                  {"*/", "* /"},
                                  {"/*", "/ *"},
                                  {"*)", "* )"},
                                  {"-}", "- }"},
                                  {"?>", "? >"},
                                  {"{{", "{ {"}});
    };
    return substitute(text, {{"{{title}}", harmless(sent.title)}, {"{{url}}", harmless(sent.url)}});
}

bool holds_text(const Path& file, const std::string& text) {
    return !why_unreadable(file, std::ssize(text)) && read_file(file) == text;
}

// Empty if the folder's settings do not have it.
std::string stored_setting(const Path& folder, const std::string& key) {
    Diagnostics ignored;
    return formats::read_json(folder / folder_settings_name, ignored).value_or(formats::Node{})[key].text;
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

// What the user has added to the settings, such as a checker, is no difference.
bool has_sent_settings(const Path& folder, const SentProblem& sent) {
    const nlohmann::ordered_json wanted = settings_of(sent);
    const auto is_as_sent = [&](const std::string& key) {
        const auto value = wanted.value(key, nlohmann::ordered_json(""));
        return stored_setting(folder, key) == (value.is_string() ? value.get<std::string>() : value.dump());
    };
    return std::ranges::all_of(
        Strings{"time_limit_ms", "memory_limit_mib", "input_file", "output_file", "interactive"}, is_as_sent);
}

}  // namespace

void update_together(const Strings& names, const FileTexts& wanted, UserFiles& files, Received& received) {
    Strings outdated;
    bool is_users = false;
    for (const std::string& name : names) {
        const Path file = (received.tests / name).lexically_normal();
        if (!has_entry(file) || (wanted.contains(name) && holds_text(file, wanted.at(name)))) continue;
        outdated.push_back(display_path(file));
        is_users = is_users || why_not_replaceable(file, FileKind::received_sample);
    }
    append(is_users ? received.differing : received.updated, outdated);
    for (const std::string& name : names) {
        const Path file = (received.tests / name).lexically_normal();
        // An answer without an input would break the problem.
        if (is_users && (has_entry(file) || file.extension() != ".in")) continue;
        if (wanted.contains(name)) {
            files.put(file, FileKind::received_sample, wanted.at(name));
        } else {
            files.remove(file, FileKind::received_sample);
        }
    }
}

Received receive_problem(const SentProblem& sent, const Path& folder, const SourceTemplate& start,
                         const Languages& languages) {
    const FolderLock lock(folder);
    FileTexts texts = sample_files(sent);
    const Path tests = formats::test_folder_in(folder).value_or(folder / "test");
    const Strings names = names_for(sent);
    std::string name = names.front();
    for (std::size_t attempt = 1; !can_hold(tests / name, sent, texts); ++attempt) {
        name = attempt < names.size() ? names[attempt]
                                      : fmt::format("{}_{}", names.back(), attempt - names.size() + 2);
    }
    Received received{.source = folder / (name + start.extension),
                      .tests = tests / name,
                      .taken_name = name == names.front() ? "" : names.front()};
    for (const Path& source : formats::sources_in(folder, languages)) {
        if (lowercase(source.stem().native()) == name && !has_entry(received.source))
            received.source = source;
    }
    received.kept_source = has_entry(received.source);

    texts[folder_settings_name] = settings_of(sent).dump(2) + "\n";
    UserFiles files;
    const bool is_correction = was_sent_before(received.tests, sent);
    for (std::size_t i = 1; i <= (is_correction ? formats::max_samples : sent.samples.size()); ++i)
        update_together({fmt::format("sample-{}.in", i), fmt::format("sample-{}.out", i)}, texts, files,
                        received);
    if (!has_sent_settings(received.tests, sent))
        update_together({folder_settings_name}, texts, files, received);
    if (!received.kept_source) files.create(received.source, filled_template(start.text, sent));
    refuse_if_any(files.commit());
    return received;
}

}  // namespace grader::workspace
