#include "sources/sources.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <system_error>

#include "base/encoding.hpp"
#include "base/machine.hpp"
#include "base/printable.hpp"
#include "sources/folder.hpp"
#include "sources/imports.hpp"
#include "sources/text.hpp"

namespace grader::sources {
namespace {

constexpr std::size_t max_source_files = 2000;
constexpr Bytes max_total_source_size = 4 * max_source_size;
// The name under which the toolchain will accept the file.
std::string staged_name(const Path& file, const std::string& text, const Language& language) {
    if (!language.file_name.empty()) return language.file_name;
    if (language.syntax == Syntax::java) {
        const std::string name = find_java_names(text).public_class;
        if (!name.empty()) return name + ".java";
    }
    const std::string extension = lowercase_extension(file);
    const bool fits = contains(language.extensions, extension) || language.extensions.empty();
    return fits ? file.stem().string() + extension : file.filename().string() + language.extensions.front();
}

class Gatherer {
public:
    Gatherer(const Program& program, const Language& language, Author author)
        : program_(program), language_(language), author_(author), folders_(program.include_folders) {
        for (const char* variable :
             {"CPATH", language.name == "c" ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH"}) {
            for (const std::string& folder : split(environment_variable(variable).value_or(""), ':')) {
                if (language.syntax == Syntax::c && folder.starts_with('/'))
                    folders_.push_back(real_path(folder));
            }
        }
        libraries_ = folders_;
        for (const Path& extra : program.extra_sources)
            folders_.insert(folders_.begin(), extra.parent_path());
    }

    Sources gather() {
        if (!is_in_bounds(real_path(program_.file)))
            return {.error = program_.name + ": it is a link that leads out of its folder"};
        add(program_.file);
        for (const Path& extra : program_.extra_sources) add(extra);
        for (std::size_t i = 1; i < sources_.files.size(); ++i) sources_.files[i].is_from_library = true;
        const std::size_t listed = sources_.files.size();
        for (const Path& own : program_.own_sources) {
            if (is_in_bounds(real_path(own))) add(own);
        }
        if (language_.syntax == Syntax::python && listed > 0)
            search_folders_ = python_search_folders(sources_.files[0].text);
        for (std::size_t next = 0; next < sources_.files.size() && sources_.error.empty(); ++next) {
            const Path importer = sources_.files[next].original;
            importer_is_from_library_ = sources_.files[next].is_from_library;
            for (const Import& wanted : find_imports(sources_.files[next].text, language_.syntax))
                follow(importer, wanted);
        }
        if (sources_.error.empty() && language_.syntax == Syntax::java) join_package_of_stub(listed);
        if (sources_.error.empty()) lay_out(listed);
        return std::move(sources_);
    }

private:
    void add(const Path& file) {
        if (!seen_.insert(file).second || !sources_.error.empty()) return;
        const auto supplied = program_.supplied_files.find(file);
        if (supplied != program_.supplied_files.end()) {
            sources_.files.push_back({file, "", supplied->second});
        } else {
            sources_.read(file, "", &language_);
        }
    }

    static bool is_within_any(const Path& file, const std::vector<Path>& folders) {
        return std::ranges::any_of(folders,
                                   [&](const Path& folder) { return is_within(file, real_path(folder)); });
    }

    bool is_in_bounds(const Path& file) const {
        return program_.boundary.empty() || is_within_any(file, {program_.boundary, header_folder()});
    }

    // A stub that asks for the solution must never get another solution that has this name on disk.
    bool is_the_solution(const Path& importer, const Import& wanted) {
        const Path name = wanted.path;
        if (importer == program_.file || !contains(program_.extra_sources, importer) ||
            name.has_parent_path() || name.stem() != module_name() ||
            !contains(language_.extensions, lowercase_extension(name)))
            return false;
        if (language_.syntax == Syntax::c) included_as_ = name;
        return true;
    }

    std::string module_name() const { return program_.module.empty() ? "solution" : program_.module; }

    void follow(const Path& importer, const Import& wanted) {
        if (wanted.path.starts_with('/') || contains(wanted.path, '\0')) return;
        if (is_the_solution(importer, wanted)) return;
        if (wanted.beside_importer && try_file(importer.parent_path(), wanted.path, false)) return;
        if (language_.syntax == Syntax::python) return follow_python_import(wanted);
        if (language_.syntax != Syntax::c) return;
        for (const Path& folder : folders_) {
            if (!try_file(folder, wanted.path, true)) continue;
            used_folders_.insert(folder);
            return;
        }
        if (wanted.path.starts_with("grader/")) try_file(header_folder(), wanted.path, true);
    }

    void follow_python_import(const Import& wanted) {
        const Path home = program_.file.parent_path();
        if (wanted.beside_importer || is_another_solution(home / wanted.path) ||
            try_file(home, wanted.path, false))
            return;
        for (const std::string& folder : author_ == Author::setter ? search_folders_ : Strings{}) {
            if (try_file((home / folder).lexically_normal(), wanted.path, false)) return;
        }
    }

    // A neighbour called queue.py that reads or prints is not what `import queue` means.
    bool is_another_solution(const Path& file) const {
        if (file == program_.file || file.parent_path() != program_.file.parent_path() ||
            !is_standard_python_module(file.stem().native()) || why_unreadable(file, max_source_size))
            return false;
        return contains_any(read_file(file), {"input(", "print(", "stdin", "stdout", "open(0"});
    }

    bool is_others_work(const Path& file) const {
        if (is_within(file, program_.boundary) || contains(program_.extra_sources, file)) return false;
        return std::ranges::any_of(program_.others_work, [&](const Path& others) {
            const auto is_shared = [&](const Path& library) {
                return library != others && is_within(library, others) && is_within(file, library);
            };
            // Some exports have everyone's files in one folder, so a loose file is not shared as such.
            const bool is_problems_own = file.parent_path() == others && contains(folders_, others);
            return is_within(file, others) && !is_problems_own && std::ranges::none_of(folders_, is_shared);
        });
    }

    bool try_file(const Path& folder, const std::string& name, bool is_library) {
        const Path file = (folder / name).lexically_normal();
        std::error_code ignored;
        const bool is_supplied = program_.supplied_files.contains(file);
        if (!is_supplied && (!exists(file, ignored) || is_folder(file))) return false;
        imports_itself_ = imports_itself_ || file == program_.file;
        const Path real = real_path(file);
        if (!is_supplied && !is_file(file)) {
            sources_.withheld.push_back(in_quotes(name) + " is not a regular file");
        } else if ((!is_in_bounds(real) && !is_within_any(real, folders_)) || is_others_work(file) ||
                   is_others_work(real)) {
            sources_.withheld.push_back(in_quotes(name) + " was withheld: it lies outside " +
                                        display_path(program_.boundary));
        } else if (author_ == Author::contestant && !may_include(real, is_library)) {
            sources_.withheld.push_back(
                in_quotes(name) +
                " was withheld: a solution may include headers, and sources in its own folder");
        } else {
            const bool is_new = !seen_.contains(file);
            add(file);
            for (SourceFile& source : sources_.files) {
                if (source.original != file) continue;
                source.is_from_library =
                    (is_library || importer_is_from_library_) && (is_new || source.is_from_library);
            }
        }
        return true;
    }

    bool may_include(const Path& file, bool is_library) const {
        if (is_header(file) || contains(program_.extra_sources, file)) return true;
        const bool is_source =
            contains(language_.extensions, lowercase_extension(file)) || file.extension() == ".py";
        if (is_source && is_within(file, program_.boundary.empty() ? real_path(program_.file).parent_path()
                                                                   : program_.boundary))
            return true;
        // Libraries name headers like the standard's: <atcoder/all>.
        return is_library && (is_source || !file.has_extension()) && is_within_any(file, libraries_);
    }

    // An IDE puts a class in a package, where a stub that does not name that package cannot find it.
    void join_package_of_stub(std::size_t listed) {
        const std::string own = java_package_of(sources_.files.front().text);
        std::optional<std::string> wanted;
        for (std::size_t i = 1; i < listed; ++i) {
            const SourceFile& extra = sources_.files[i];
            if (!contains(language_.extensions, lowercase_extension(extra.original))) continue;
            const std::string package = java_package_of(extra.text);
            if (package == own || (!own.empty() && contains_text(extra.text, " " + own + "."))) return;
            if (extra.original == program_.stub || (package.empty() && !wanted)) wanted = package;
        }
        for (SourceFile& file : sources_.files) {
            if (wanted && !file.is_from_library && java_package_of(file.text) == own)
                file.text = in_java_package(file.text, *wanted);
        }
    }

    // Keeps the files' places relative to each other, below the deepest folder that holds them all. A
    // student's files and the problem's have one each, so that no key depends on where a zip was unpacked.
    void lay_out(std::size_t listed) {
        const Path library = header_folder();
        const auto is_from_library = [&](const Path& file) { return is_within(file, library); };
        const auto is_problems = [&](const Path& path) {
            return !program_.others_work.empty() && !is_within(path, program_.boundary);
        };
        const bool beside_main = language_.syntax != Syntax::c;
        Path own_base = program_.file.parent_path();
        Path problems_base;
        const auto widen_to = [&](const Path& folder) {
            Path& base = is_problems(folder) ? problems_base : own_base;
            if (base.empty()) base = folder;
            while (!is_within(folder, base)) base = base.parent_path();
        };
        for (const SourceFile& file : sources_.files) {
            if (!is_from_library(file.original)) widen_to(file.original.parent_path());
        }
        for (const Path& folder : used_folders_) widen_to(folder);
        const auto staged = [&](const Path& path) {
            return (is_from_library(path) ? library_root / path.lexically_relative(library)
                    : is_problems(path) ? Path(own_root) / "_problem" / path.lexically_relative(problems_base)
                                        : own_root / path.lexically_relative(own_base))
                .lexically_normal();
        };

        SourceFile& main = sources_.files.front();
        const Path main_folder = staged(main.original).parent_path();
        for (SourceFile& file : sources_.files) file.path = staged(file.original);
        // A generator called random.py means the standard module when it imports that name.
        const std::string prefix = imports_itself_ && language_.syntax == Syntax::python ? "_" : "";
        main.path = main_folder / (prefix + staged_name(main.original, main.text, language_));
        sources_.entry = main.path;
        for (std::size_t i = 1; i < listed; ++i) {
            SourceFile& extra = sources_.files[i];
            if (beside_main) extra.path = main_folder / extra.original.filename();
            if (contains(language_.extensions, lowercase_extension(extra.original)))
                sources_.compiled.push_back(extra.path);
            const bool starts =
                program_.stub.empty() ? extra.original.stem() == "grader" : extra.original == program_.stub;
            if (starts && !contains(language_.compile, "{sources}")) {
                sources_.entry = extra.path;
                main.path = main_folder / (module_name() + extra.original.extension().string());
            }
        }
        for (SourceFile& file : sources_.files) {
            if (!contains(program_.own_sources, file.original)) continue;
            if (language_.file_name.empty())
                file.path =
                    Path(file.path).replace_filename(staged_name(file.original, file.text, language_));
            sources_.compiled.push_back(file.path);
        }
        if (included_as_.empty()) {
            sources_.compiled.push_back(main.path);
        } else {
            main.path = main_folder / included_as_;
            sources_.include_folders.push_back(main_folder);
        }
        for (const Path& folder : folders_) {
            if (used_folders_.erase(folder) > 0) sources_.include_folders.push_back(staged(folder));
        }
        sources_.include_folders.emplace_back(library_root);
        // An extra source's main method comes before the solution's.
        for (std::size_t i = 0; i < listed && language_.syntax == Syntax::java; ++i) {
            const std::string found =
                find_java_names(sources_.files[i].text, sources_.files[i].original.stem()).main_class;
            if (found.empty()) continue;
            sources_.main_class = found;
            if (sources_.files[i].original == program_.stub) break;
        }
        // The solution's new name may be that of a neighbour which it imports.
        const std::string taken = main.path;
        const auto has_its_name = [&](const SourceFile& file) { return file.path == taken; };
        sources_.files.erase(std::remove_if(sources_.files.begin() + static_cast<std::ptrdiff_t>(listed),
                                            sources_.files.end(), has_its_name),
                             sources_.files.end());
    }

    const Program& program_;
    const Language& language_;
    Author author_;
    std::vector<Path> folders_;    // where includes are looked for
    std::vector<Path> libraries_;  // those of them that are not just the home of an extra source
    Strings search_folders_;       // that a Python program adds to sys.path
    std::set<Path> used_folders_;
    std::set<Path> seen_;

    Path included_as_;  // the name by which a stub includes the solution, if it does
    bool imports_itself_ = false;
    bool importer_is_from_library_ = false;
    Sources sources_;
};

}  // namespace

bool starts_solutions(const Path& extra_source, const Languages& languages) {
    if (why_unreadable(extra_source, max_source_size)) return false;
    return (language_of(languages, extra_source) != nullptr && extra_source.stem() == "grader") ||
           defines_main(read_file(extra_source));
}

bool is_header(const Path& file) {
    return contains(
        Strings{".h", ".hpp", ".hh", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp", ".def"},
        lowercase_extension(file));
}

bool Sources::read(const Path& file, const std::string& path, const Language* language) {
    if (const auto reason = why_unreadable(file, max_source_size)) {
        error = display_path(file) + ": " + *reason;
        return false;
    }
    const CleanSource source =
        language != nullptr ? clean_source(read_file(file), *language) : CleanSource{read_file(file)};
    files.push_back({file, path, source.text});
    if (!source.guessed_encoding.empty())
        notes.push_back(note_on_guess(display_path(file), source.guessed_encoding));
    const Bytes total = total_of(files, [](const SourceFile& one) { return std::ssize(one.text); });
    if (files.size() <= max_source_files && total <= max_total_source_size) return true;
    error = "the source and what it includes exceed the limit of " + count_of(max_source_files, "file") +
            " or " + format_size(max_total_source_size);
    return false;
}

Sources gather_sources(const Program& program, const Language& language, Author author) {
    const bool is_whole_folder = is_folder(program.file);
    Sources sources = is_whole_folder ? Sources{} : Gatherer(program, language, author).gather();
    if (is_whole_folder) add_folder(sources, program.file, program.boundary, language);
    // The overlay is include/LANGUAGE of a package.
    if (!program.overlay.empty())
        add_folder(sources, program.overlay, program.overlay.parent_path().parent_path(), language);
    if (is_whole_folder || !program.overlay.empty()) choose_entry(sources, program.entry, language);
    for (SourceFile& file : sources.files) {
        // Of a solution from outside the package, only the overlay has constants.
        if (program.overlay.empty() || program.boundary == program.overlay.parent_path().parent_path() ||
            is_within(file.original, program.overlay))
            file.text = substitute(std::move(file.text), program.constants);
    }
    return sources;
}

std::vector<SourceFile> files_of(const Program& program, const Languages& languages, Author author) {
    const Language* language = language_named(languages, program.language);
    return language != nullptr ? gather_sources(program, *language, author).files : std::vector<SourceFile>{};
}

Sources single_source(const std::string& text, const Language& language) {
    const std::string path = Path(own_root) / staged_name("sample", text, language);
    return {.files = {{"", path, text + "\n"}},
            .entry = path,
            .compiled = {path},
            .main_class = find_java_names(text).main_class};
}

}  // namespace grader::sources
