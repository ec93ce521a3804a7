#include "build/system_headers.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace grader::build {

Strings parse_dependencies(std::string_view rules) {
    const std::string space(1, '\0');
    Strings paths;
    for (const std::string& word : split_words(replace_all(rules, "\\ ", space))) {
        if (word.starts_with('/'))
            paths.push_back(substitute(word, {{space, " "}, {"\\#", "#"}, {"\\:", ":"}, {"$$", "$"}}));
    }
    return paths;
}

Strings folders_searched(const std::vector<Path>& roots, const Strings& headers) {
    if (roots.empty()) return {};
    std::set<Path> homes;
    for (const Path header : headers) homes.insert(header.parent_path().lexically_normal());
    std::set<std::string> folders(roots.begin(), roots.end());
    for (const Path& home : homes) {
        folders.insert(home);
        // Any tail of its path may be the folder that an #include named.
        for (auto first = std::next(home.begin()); first != home.end(); ++first) {
            for (Path folder : roots) {
                for (auto part = first; part != home.end() && is_folder(folder /= *part); ++part)
                    folders.insert(folder);
            }
        }
    }
    return {folders.begin(), folders.end()};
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
            if (!is_folder(path)) return why_unreadable(path, gib) ? Digest{} : digest_of_path(path);
            const std::vector<Path> entries = list_folder(path);
            return Key("names").add(Strings(entries.begin(), entries.end())).digest();
        }));
    }
    return key.digest();
}

}  // namespace grader::build
