#include "build/system_headers.hpp"

#include <algorithm>

#include "model/program.hpp"

namespace grader::build {

Strings parse_dependencies(std::string_view rules) {
    const std::string escaped_space(1, '\0');
    Strings paths;
    for (const std::string& word : split_words(replace_all(rules, "\\ ", escaped_space))) {
        if (word.starts_with('/')) paths.push_back(replace_all(word, escaped_space, " "));
    }
    return paths;
}

SystemHeaders HeaderTracker::snapshot(Strings paths) {
    std::sort(paths.begin(), paths.end());
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    const Digest stamps = stamps_of(paths);
    const auto read = [&] { return contents_of(paths); };
    return {paths, stamps, stamps != Digest{} ? contents_by_stamps_.get(stamps, read) : read()};
}

bool HeaderTracker::are_unchanged(const SystemHeaders& headers) {
    if (headers.stamps == Digest{} || headers.stamps != stamps_of(headers.paths))
        return headers.contents == contents_of(headers.paths);
    // A build on a precompiled header depends on just these files, and then need not read them.
    contents_by_stamps_.get(headers.stamps, [&] { return headers.contents; });
    return true;
}

Digest HeaderTracker::stamps_of(const Strings& paths) {
    Key key("stamps");
    for (const std::string& path : paths) {
        const auto& stamp = stamps_.get(path, [&] { return store::stamp_of(path); });
        if (!stamp || !stamp->settled) return {};
        key.add(stamp->digest);
    }
    return key.digest();
}

Digest HeaderTracker::contents_of(const Strings& paths) {
    Key key("contents");
    for (const std::string& path : paths) {
        key.add(contents_.get(path, [&] {
            return why_unreadable(path, max_source_size) ? Digest{} : digest_of(read_file(path));
        }));
    }
    return key.digest();
}

}  // namespace grader::build
