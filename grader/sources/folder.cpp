#include "sources/folder.hpp"

#include <algorithm>

#include "sources/text.hpp"

namespace grader::sources {

void add_folder(Sources& sources, const Path& folder, const Path& boundary, const Language& language) {
    const Path target = sources.entry.empty() ? Path(own_root) : Path(sources.entry).parent_path();
    for (const Path& file : list_files(folder)) {
        const Path relative = file.lexically_relative(folder);
        const std::string path = target / relative;
        std::erase_if(sources.files, [&](const SourceFile& old) { return old.path == path; });
        const bool is_source = contains(language.extensions, lowercase_extension(file));
        const bool is_code = is_source || is_header(file) || relative == "build" || relative == "run";
        if (!is_within(real_path(file), boundary))
            sources.error = display_path(file) + ": it lies outside the package";
        if (!sources.error.empty() ||
            !sources.read(file, path, is_code ? std::optional(language.syntax) : std::nullopt))
            return;
        if (is_source && !contains(sources.compiled, path))
            sources.compiled.insert(sources.compiled.begin(), path);
        if (!is_code) sources.files.push_back({file, data_root / relative, sources.files.back().text});
    }
}

void choose_entry(Sources& sources, const std::string& stated, const Language& language) {
    if (sources.entry.empty() && !sources.compiled.empty()) sources.entry = sources.compiled.back();
    // The later name wins.
    for (const std::string& name :
         {std::string("main"), std::string("__main__"), Path(stated).stem().string()}) {
        for (const std::string& path : sources.compiled) {
            if (Path(path).stem() == name) sources.entry = path;
        }
    }
    for (const SourceFile& file :
         language.syntax == Syntax::java ? sources.files : std::vector<SourceFile>{}) {
        const std::string found =
            contains(sources.compiled, file.path) ? find_java_names(file.text).main_class : "";
        if (sources.main_class.empty() || found == "Main") sources.main_class = found;
    }
    if (!stated.empty() && language.syntax == Syntax::java) sources.main_class = stated;
}

}  // namespace grader::sources
