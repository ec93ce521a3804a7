// The files that a problem in config.json names. Each function notes what is wrong with its file.
#pragma once

#include "formats/syntax/node.hpp"
#include "model/problem.hpp"

namespace grader::formats {

// Names become file names, so none may lead out of its folder.
bool is_file_name(const std::string& name);

class NamedFiles {
public:
    NamedFiles(NodeReader& reader, const Workspace& workspace, const Problem& problem)
        : reader_(reader), workspace_(workspace), problem_(problem) {}

    Program program(const Node* node, const std::string& language = "");

    // A program, or a folder of answers to an output-only problem.
    Program solution(const Node* node, const std::string& language);

    std::vector<Path> files(const Node* one_or_more, Bytes max_size);
    std::optional<Path> folder(const Node* node);
    std::string file_name(const Node* node);

    const Languages& languages() const { return workspace_.languages; }

private:
    std::string with_slashes(const std::string& name) const;
    Path path_of(const std::string& name) const;

    NodeReader& reader_;
    const Workspace& workspace_;
    const Problem& problem_;
};

}  // namespace grader::formats
