// config.json, as docs/config.md describes it.
#pragma once

#include <optional>

#include "formats/contest/personal.hpp"
#include "model/problem.hpp"

namespace grader::formats {

// The nearest config.json in `folder` or above it. Above it, those of other programs are passed over.
std::optional<Path> find_config(const Path& folder, std::vector<Path>* passed_over = nullptr);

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

}  // namespace grader::formats
