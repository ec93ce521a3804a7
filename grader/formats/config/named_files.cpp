#include "formats/config/named_files.hpp"

#include "base/printable.hpp"

namespace grader::formats {

bool is_file_name(const std::string& name) {
    return !name.empty() && name != "." && name != ".." && name.size() <= 200 && !contains(name, '/') &&
           !contains(name, '\0');
}

Program NamedFiles::program(const Node* node, const std::string& language) {
    const auto name = reader_.string(node);
    if (!name) return {};
    const Path file = path_of(*name);
    if (const auto reason = why_not_a_program(file, language, workspace_.languages))
        reader_.error(*node, clip(*name, 200) + ": " + *reason);
    return make_program(Path(with_slashes(*name)).lexically_normal(), file, language, problem_,
                        workspace_.languages);
}

Program NamedFiles::solution(const Node* node, const std::string& language) {
    const bool is_answers = problem_.rules.is_output_only() && node != nullptr &&
                            node->kind == Node::Kind::string && is_folder(path_of(node->text));
    if (!is_answers) return program(node, language);
    return {.name = with_slashes(node->text), .file = path_of(node->text), .language = answers_language};
}

std::vector<Path> NamedFiles::files(const Node* one_or_more, Bytes max_size) {
    std::vector<Path> paths;
    for (const Node* item : reader_.one_or_more(one_or_more)) {
        const auto name = reader_.string(item);
        if (!name) continue;
        if (const auto reason = why_unreadable(paths.emplace_back(path_of(*name)), max_size))
            reader_.error(*item, clip(*name, 200) + ": " + *reason);
    }
    return paths;
}

std::optional<Path> NamedFiles::folder(const Node* node) {
    const auto name = reader_.string(node);
    if (!name) return std::nullopt;
    if (!is_folder(path_of(*name))) reader_.error(*node, clip(*name, 200) + ": no such folder");
    return path_of(*name);
}

std::string NamedFiles::file_name(const Node* node) {
    const auto name = reader_.string(node);
    if (!name || is_file_name(*name)) return name.value_or("");
    reader_.wrong_kind(*node, "a file name without a folder");
    return "";
}

// A path typed on Windows has backslashes.
std::string NamedFiles::with_slashes(const std::string& name) const {
    return is_file(workspace_.root / name) ? name : replace_all(name, "\\", "/");
}

Path NamedFiles::path_of(const std::string& name) const {
    return absolute_path(workspace_.root / with_slashes(name));
}

}  // namespace grader::formats
