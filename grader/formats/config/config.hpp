// config.json, as docs/config.md describes it.
#pragma once

#include "formats/syntax/node.hpp"
#include "model/problem.hpp"

namespace grader::formats {

// The nearest config.json in `folder` or above it. Above it, those of other programs are passed over.
std::optional<Path> find_config(const Path& folder, std::vector<Path>* passed_over = nullptr);

// The user's own settings, which hold in every folder unless a workspace says otherwise.
struct Personal {
    Path file;                                     // which need not exist
    std::map<std::string, Strings> language_keys;  // those that are in force, by language
    std::vector<Path> include_folders;
    std::vector<Path> templates;
    Strings trusted_folders;  // see is_trusted_folder()
};

struct Settings {
    Workspace workspace;
    Personal personal;
};

// Notes every mistake, in the order of the file. The workspace is fit for judging only if there is none.
Settings load_settings(const std::optional<Path>& config, Diagnostics& errors);

// Why a config.json that find_config() gave must not be used; nothing if it may be. load_settings() asks
// this.
std::optional<Diagnostic> distrust(const Path& config);

// One member of "languages". What it does not state stays as it is.
void read_language(NodeReader& reader, const Node& node, Languages& languages);

// In personal.cpp. Applies the personal languages. `overriding` is the workspace's "languages", read
// afterwards.
Personal load_personal(const Node& overriding, Languages& languages, Diagnostics& errors);

// What differs for programs in these languages; nothing if they are not affected.
std::optional<std::string> describe_personal(const Personal& personal,
                                             const std::vector<const Language*>& used);

}  // namespace grader::formats
