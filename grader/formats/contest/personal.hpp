// The user's own settings, which hold in every folder unless a workspace says otherwise.
#pragma once

#include <map>

#include "formats/syntax/node.hpp"
#include "model/language.hpp"

namespace grader::formats {

struct Personal {
    Path file;                                     // which need not exist
    std::map<std::string, Strings> language_keys;  // those that are in force, by language
    std::vector<Path> include_folders;
    std::vector<Path> templates;
    Strings trusted_folders;  // see is_trusted_folder()
};

// Applies the personal languages. `overriding` is the workspace's "languages", to be read afterwards, or
// null.
Personal load_personal(const Node* overriding, Languages& languages, Diagnostics& errors);

// What differs for programs in these languages; nothing if they are not affected.
std::optional<std::string> describe_personal(const Personal& personal,
                                             const std::vector<const Language*>& used);

}  // namespace grader::formats
