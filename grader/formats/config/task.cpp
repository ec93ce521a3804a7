// The keys of config.json that say how a solution is built, run and checked.
#include <fmt/format.h>

#include <algorithm>

#include "formats/config/problem.hpp"

namespace grader::formats {
namespace {

void forbid_keys(EntryReader& reader, const char* key, const Strings& others) {
    for (const std::string& other : others) {
        if (const Node* found = reader.entry.find(other))
            reader.key_error(*found, fmt::format(R"(a problem with "{}" has no "{}")", key, other));
    }
}

Checker read_judging_program(EntryReader& reader, const Node& node) {
    if (node.kind == Node::Kind::string) return {reader.program(&node)};
    if (!reader.object(node, {"file", "protocol", "max_score"})) return {};
    const auto protocol = parse_protocol(reader.string(node.find("protocol")).value_or("testlib"));
    if (!protocol) reader.wrong_kind(node["protocol"], R"("testlib", "kattis" or "cms")");
    return {reader.program(reader.required(node, "file")), protocol.value_or(Protocol::testlib),
            reader.number(node.find("max_score"), 1e-9, 1e9).value_or(1)};
}

void read_checker(EntryReader& reader, const Node& node) {
    const bool is_path =
        node.kind == Node::Kind::string &&
        (language_of(reader.workspace.languages, node.text) != nullptr || contains(node.text, '/'));
    if (const auto comparison = parse_comparison(node.text)) {
        if (const auto reason = why_too_tolerant(*comparison)) reader.error(node, *reason);
        reader.rules.comparison = *comparison;
    } else if (is_path || node.kind == Node::Kind::object) {
        reader.rules.checkers = {read_judging_program(reader, node)};
    } else {
        reader.wrong_kind(node, R"(a path, {"file": ...}, )" + std::string(comparison_names));
    }
}

void read_interactor(EntryReader& reader, const Node& node) {
    const Checker interactor = read_judging_program(reader, node);
    reader.rules.task = Interactive{interactor};
    if (interactor.protocol == Protocol::cms)
        reader.error(node, R"(CMS managers are not supported as interactors; use "manager")");
    if (interactor.protocol == Protocol::kattis && !reader.rules.checkers.empty())
        reader.error(node, "a Kattis interactor is its own checker; remove \"checker\"");
    if (reader.entry.find("input_file", "output_file") != nullptr)
        reader.error(node, "an interactive problem uses the standard streams, not input_file or output_file");
}

void read_manager(EntryReader& reader, const Node& node) {
    forbid_keys(reader, "manager", {"interactor", "checker", "passes", "input_file", "output_file"});
    const bool is_path = node.kind == Node::Kind::string;
    if (!is_path && !reader.object(node, {"file", "processes", "io"})) return;
    const std::string io = lowercase(reader.string(node.find("io")).value_or("stdio"));
    if (io != "stdio" && io != "fifo") reader.wrong_kind(node["io"], R"("stdio" or "fifo")");
    reader.rules.task = Communication{
        .manager = {reader.program(is_path ? &node : reader.required(node, "file")), Protocol::cms},
        .processes = static_cast<int>(reader.integer(node.find("processes"), 1, max_processes).value_or(1)),
        .uses_fifos = io == "fifo"};
}

void read_stub(EntryReader& reader, const Node& node) {
    const Languages& languages = reader.workspace.languages;
    const Language* language = language_named(languages, node.key);
    if (language == nullptr) return reader.key_error(node, unknown_language(languages, node.key));
    const bool is_object = node.kind == Node::Kind::object;
    if (is_object) reader.object(node, {"files", "module"});
    Stub& stub = reader.rules.stubs[node.key] = {
        reader.files(is_object ? reader.required(node, "files") : &node, max_source_size),
        reader.file_name(node.find("module"))};
    // A header may come first in the list, but only a source can start the program.
    const auto is_source = [&](const Path& file) { return is_source_for(*language, file, languages); };
    std::stable_partition(stub.files.begin(), stub.files.end(), is_source);
    if (std::ranges::none_of(stub.files, is_source))
        reader.error(node, "a stub needs a source in " + node.key);
}

}  // namespace

std::string unknown_language(const Languages& languages, const std::string& name) {
    return "unknown language " + in_quotes(name) + did_you_mean(name, names_of(languages));
}

void read_task(EntryReader& reader) {
    const Node& entry = reader.entry;
    Rules& rules = reader.rules;
    for (const Node* item : reader.one_or_more(entry.find("include_dirs"))) {
        if (const auto folder = reader.folder(item)) rules.include_folders.push_back(*folder);
    }
    rules.extra_sources = reader.files(entry.find("extra_sources"), max_source_size);
    for (const Node& stub : reader.members(entry.find("stubs"))) read_stub(reader, stub);
    if (const Node* checker = entry.find("checker")) read_checker(reader, *checker);
    rules.task =
        Batch{reader.file_name(entry.find("input_file")), reader.file_name(entry.find("output_file"))};
    if (const Node* interactor = entry.find("interactor")) read_interactor(reader, *interactor);
    if (const Node* manager = entry.find("manager")) read_manager(reader, *manager);
    if (reader.boolean(entry.find("output_only")).value_or(false)) {
        rules.task = OutputOnly{};
        forbid_keys(reader, "output_only",
                    {"interactor", "manager", "passes", "input_file", "output_file", "stubs"});
    }
    rules.max_passes = static_cast<int>(reader.integer(entry.find("passes"), 1, 1000).value_or(1));
    const Checker* asker = rules.checkers.empty() ? rules.interactor() : &rules.checkers.front();
    if (rules.max_passes > 1 && (asker == nullptr || asker->protocol != Protocol::kattis))
        reader.error(entry["passes"],
                     R"(only a checker or interactor with "protocol": "kattis" can ask for another pass)");
}

}  // namespace grader::formats
