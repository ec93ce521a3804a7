// The files and tests that an entry of config.json names.
#include <set>

#include "formats/config/problem.hpp"

namespace grader::formats {
namespace {

// A path typed on Windows has backslashes.
Path with_forward_slashes(const Workspace& workspace, const std::string& name) {
    return is_file(workspace.root / name) ? name : replace_all(name, "\\", "/");
}

Path path_in(const Workspace& workspace, const std::string& name) {
    return absolute_path(workspace.root / with_forward_slashes(workspace, name));
}

}  // namespace

Program EntryReader::program(const Node* node, const std::string& language) {
    const auto name = string(node);
    if (!name) return {};
    const Path file = path_in(workspace, *name);
    if (const auto reason = why_not_a_program(file, language, workspace.languages))
        error(*node, clip(*name, 200) + ": " + *reason);
    return make_program(with_forward_slashes(workspace, *name).lexically_normal(), file, language, problem,
                        workspace.languages);
}

Program EntryReader::solution(const Node* node, const std::string& language) {
    const bool is_answers = rules.is_output_only() && node != nullptr && node->kind == Node::Kind::string &&
                            is_folder(path_in(workspace, node->text));
    if (!is_answers) return program(node, language);
    return {.name = with_forward_slashes(workspace, node->text),
            .file = path_in(workspace, node->text),
            .language = answers_language};
}

std::vector<Path> EntryReader::files(const Node* names, Bytes max_size) {
    std::vector<Path> paths;
    for (const Node* item : one_or_more(names)) {
        const auto name = string(item);
        if (!name) continue;
        if (const auto reason = why_unreadable(paths.emplace_back(path_in(workspace, *name)), max_size))
            error(*item, clip(*name, 200) + ": " + *reason);
    }
    return paths;
}

std::optional<Path> EntryReader::folder(const Node* node) {
    const auto name = string(node);
    if (!name) return std::nullopt;
    if (!is_folder(path_in(workspace, *name))) error(*node, clip(*name, 200) + ": no such folder");
    return path_in(workspace, *name);
}

Indexes EntryReader::matching_tests(const Node* patterns) {
    std::set<std::size_t> matched;
    for (const Node* item : one_or_more(patterns)) {
        const auto pattern = string(item);
        bool matches_any = false;
        for (std::size_t i = 0; pattern && i < rules.tests.size(); ++i) {
            if (!glob_matches(*pattern, rules.tests[i].name)) continue;
            matched.insert(matched.end(), i);
            matches_any = true;
        }
        if (pattern && !matches_any) error(*item, "the pattern " + in_quotes(*pattern) + " matches no test");
    }
    return {matched.begin(), matched.end()};
}

}  // namespace grader::formats
