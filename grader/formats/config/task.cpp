#include "formats/config/task.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"

namespace grader::formats {
namespace {

class TaskReader {
public:
    TaskReader(NodeReader& reader, const Node& node, NamedFiles& files, Rules& rules)
        : reader_(reader), node_(node), files_(files), rules_(rules) {}

    void read() {
        for (const Node* item : reader_.one_or_more(node_.find("include_dirs"))) {
            if (const auto folder = files_.folder(item)) rules_.include_folders.push_back(*folder);
        }
        rules_.extra_sources = files_.files(node_.find("extra_sources"), max_source_size);
        for (const Node& stub : reader_.members(node_.find("stubs"))) read_stub(stub);
        read_checkers();
        rules_.task =
            Batch{files_.file_name(node_.find("input_file")), files_.file_name(node_.find("output_file"))};
        if (const Node* interactor = node_.find("interactor")) read_interactor(*interactor);
        if (const Node* manager = node_.find("manager")) read_manager(*manager);
        if (reader_.boolean(node_.find("output_only")).value_or(false)) {
            rules_.task = OutputOnly{};
            forbid("output_only", {"interactor", "manager", "passes", "input_file", "output_file", "stubs"});
        }
        read_passes();
    }

private:
    void forbid(const char* key, const Strings& others) {
        for (const std::string& other : others) {
            if (const Node* found = node_.find(other))
                reader_.key_error(*found, fmt::format(R"(a problem with "{}" has no "{}")", key, other));
        }
    }

    Checker read_checker(const Node& node) {
        if (node.kind == Node::Kind::string) return {files_.program(&node)};
        if (!reader_.object(node, {"file", "protocol", "max_score"})) return {};
        const auto protocol = parse_protocol(reader_.string(node.find("protocol")).value_or("testlib"));
        if (!protocol) reader_.wrong_kind(*node.find("protocol"), R"("testlib", "kattis" or "cms")");
        return {files_.program(reader_.required(node, "file")), protocol.value_or(Protocol::testlib),
                reader_.number(node.find("max_score"), 1e-9, 1e9).value_or(1)};
    }

    void read_checkers() {
        const Node* checker = node_.find("checker");
        if (checker == nullptr) return;
        const bool is_path =
            checker->kind == Node::Kind::string &&
            (language_of(files_.languages(), checker->text) != nullptr || contains(checker->text, '/'));
        if (const auto comparison = parse_comparison(checker->text)) {
            if (const auto reason = why_too_tolerant(*comparison)) reader_.error(*checker, *reason);
            rules_.comparison = *comparison;
        } else if (is_path || checker->kind == Node::Kind::object) {
            rules_.checkers = {read_checker(*checker)};
        } else {
            reader_.wrong_kind(*checker, R"(a path, {"file": ...}, )" + std::string(comparison_names));
        }
    }

    void read_interactor(const Node& node) {
        const Batch batch = std::get<Batch>(rules_.task);
        const Checker interactor = read_checker(node);
        rules_.task = Interactive{interactor};
        if (interactor.protocol == Protocol::cms)
            reader_.error(node, R"(CMS managers are not supported as interactors; use "manager")");
        if (interactor.protocol == Protocol::kattis && !rules_.checkers.empty())
            reader_.error(node, "a Kattis interactor is its own checker; remove \"checker\"");
        if (!batch.input_file.empty() || !batch.output_file.empty())
            reader_.error(node,
                          "an interactive problem uses the standard streams, not input_file or output_file");
    }

    void read_manager(const Node& node) {
        forbid("manager", {"interactor", "checker", "passes", "input_file", "output_file"});
        const bool is_path = node.kind == Node::Kind::string;
        if (!is_path && !reader_.object(node, {"file", "processes", "io"})) return;
        const std::string io = lowercase(reader_.string(node.find("io")).value_or("stdio"));
        if (io != "stdio" && io != "fifo") reader_.wrong_kind(*node.find("io"), R"("stdio" or "fifo")");
        rules_.task = Communication{
            .manager = {files_.program(is_path ? &node : reader_.required(node, "file")), Protocol::cms},
            .processes =
                static_cast<int>(reader_.integer(node.find("processes"), 1, max_processes).value_or(1)),
            .uses_fifos = io == "fifo"};
    }

    void read_passes() {
        const Node* passes = node_.find("passes");
        rules_.max_passes = static_cast<int>(reader_.integer(passes, 1, 1000).value_or(1));
        const Checker* asker = rules_.checkers.empty() ? rules_.interactor() : &rules_.checkers.front();
        if (rules_.max_passes > 1 && (asker == nullptr || asker->protocol != Protocol::kattis))
            reader_.error(
                *passes,
                R"(only a checker or interactor with "protocol": "kattis" can ask for another pass)");
    }

    void read_stub(const Node& node) {
        const Language* language = language_named(files_.languages(), node.key);
        if (language == nullptr) {
            return reader_.key_error(node, "unknown language " + in_quotes(node.key) +
                                               did_you_mean(node.key, names_of(files_.languages())));
        }
        const bool is_object = node.kind == Node::Kind::object;
        if (is_object) reader_.object(node, {"files", "module"});
        Stub stub{files_.files(is_object ? reader_.required(node, "files") : &node, max_source_size),
                  files_.file_name(node.find("module"))};
        // A header may come first in the list, but only a source can start the program.
        std::stable_partition(stub.files.begin(), stub.files.end(), [&](const Path& file) {
            return is_source_for(*language, file, files_.languages());
        });
        if (stub.files.empty() || !is_source_for(*language, stub.files.front(), files_.languages()))
            reader_.error(node, "a stub needs a source in " + node.key);
        rules_.stubs[node.key] = std::move(stub);
    }

    NodeReader& reader_;
    const Node& node_;
    NamedFiles& files_;
    Rules& rules_;
};

}  // namespace

void read_task(NodeReader& reader, const Node& problem, NamedFiles& files, Rules& rules) {
    TaskReader(reader, problem, files, rules).read();
}

}  // namespace grader::formats
