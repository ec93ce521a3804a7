#include "sources/folder.hpp"

#include <algorithm>

#include "sources/text.hpp"

namespace grader::sources {
namespace {

// A source that has this path only because its toolchain wants the name makes way, under its own.
void keep_renamed_source(Sources& sources, const std::string& path) {
    for (SourceFile& file : sources.files) {
        if (file.path != path || file.original.filename() == Path(path).filename() ||
            Path(path).extension() == ".java")
            continue;
        file.path = Path(path).replace_filename("solution" + Path(path).extension().string());
        std::replace(sources.compiled.begin(), sources.compiled.end(), path, file.path);
    }
}

// Relative imports work only in a module that is run as part of its package.
void start_as_package(Sources& sources) {
    const Path folder = Path(sources.entry).parent_path();
    sources.entry = folder / "_start.py";
    sources.files.push_back({"", sources.entry,
                             "import runpy, sys\nsys.path.append(sys.path[0] + '/..')\nrunpy.run_module('" +
                                 folder.filename().string() + "', run_name='__main__', alter_sys=True)\n"});
}

}  // namespace

void add_folder(Sources& sources, const Path& folder, const Path& boundary, const Language& language) {
    const Path target = sources.entry.empty() ? Path(own_root) : Path(sources.entry).parent_path();
    const Listing listing = walk_folder(folder);
    if (!listing.errors.empty()) sources.error = headline_of(listing.errors.front());
    for (const Path& file : listing.files) {
        const Path relative = file.lexically_relative(folder);
        const std::string path = target / relative;
        keep_renamed_source(sources, path);
        std::erase_if(sources.files, [&](const SourceFile& old) { return old.path == path; });
        const bool is_source = contains(language.extensions, lowercase_extension(file));
        const bool is_code = is_source || is_header(file) || relative == "build" || relative == "run";
        if (!is_within(real_path(file), boundary))
            sources.error = display_path(file) + ": it lies outside the package";
        if (!sources.error.empty() || !sources.read(file, path, is_code ? &language : nullptr)) return;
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
    int best_rank = 0;
    for (const SourceFile& file : sources.files) {
        if (language.syntax != Syntax::java || !contains(sources.compiled, file.path)) continue;
        const JavaNames names = find_java_names(file.text, file.original.stem());
        const bool is_called_main = names.main_class == "Main" || names.main_class.ends_with(".Main");
        const int rank = names.main_rank + (is_called_main ? 4 : 0);
        if (rank <= best_rank) continue;
        best_rank = rank;
        sources.main_class = names.main_class;
    }
    const Path entry = sources.entry;
    if (entry.filename() == "__main__.py" && contains(sources.compiled, entry.parent_path() / "__init__.py"))
        start_as_package(sources);
    if (!stated.empty() && language.syntax == Syntax::java) sources.main_class = stated;
}

}  // namespace grader::sources
