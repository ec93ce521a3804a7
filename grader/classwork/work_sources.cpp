#include "classwork/work_sources.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/interrupt.hpp"
#include "classwork/names.hpp"
#include "classwork/platforms.hpp"
#include "sources/imports.hpp"
#include "sources/sources.hpp"
#include "sources/text.hpp"

namespace grader::classwork {
namespace {

bool compiles_many_files(const Language& language) {
    return contains(language.compile, "{sources}");
}

bool starts_at_main(const Language& language) {
    return language.syntax == Syntax::c || language.syntax == Syntax::java ||
           sources::defines_main(language.sample);
}

std::size_t folders_apart(const Path& from, const Path& to) {
    const Path way = to.parent_path().lexically_relative(from.parent_path());
    return way == "." ? 0 : split(way.native(), '/').size();
}

// What the files of a program say, as more are added to it.
class Linking {
public:
    Linking(const Program& program, const Language& language) : program_(program), language_(language) {
        gather();
    }

    void add(const WorkSource& source) {
        program_.own_sources.push_back(source.file->path);
        gather();
    }

    // util.c goes with util.h.
    bool has_header_of(const WorkSource& source) const {
        return headers_.contains(without_copy_mark(source.stem));
    }

    bool needs(const WorkSource& source, const sources::Outline& outline) const {
        if (files_.contains(source.file->path) || files_.contains(source.file->first_name)) return false;
        const auto is_missing = [&](const std::string& name) {
            return whole_.mentions.contains(name) && !whole_.defines.contains(name);
        };
        if (std::ranges::any_of(outline.offers, is_missing)) return true;
        // It may hold only variables or operators. Or it is an old copy of what has moved into the header.
        const auto is_defined = [&](const std::string& name) { return in_headers_.contains(name); };
        const bool is_old_copy = !outline.offers.empty() && std::ranges::all_of(outline.offers, is_defined);
        return has_header_of(source) && !stems_.contains(without_copy_mark(source.stem)) && !is_old_copy;
    }

private:
    void gather() {
        for (const sources::SourceFile& file :
             gather_sources(program_, language_, sources::Author::contestant).files) {
            if (!files_.insert(file.original).second) continue;
            const std::string stem =
                without_copy_mark(composed(file.original.stem().native(), language_.encoding));
            if (!sources::is_header(file.original)) {
                stems_.insert(stem);
            } else if (is_within(file.original, program_.boundary)) {
                headers_.insert(stem);
            }
            sources::Outline outline = sources::outline_of(file.text, language_.syntax);
            if (sources::is_header(file.original))
                in_headers_.insert(outline.defines.begin(), outline.defines.end());
            whole_.defines.merge(outline.defines);
            whole_.mentions.merge(outline.mentions);
        }
    }

    Program program_;
    const Language& language_;
    std::set<Path> files_;
    std::set<std::string> headers_;
    std::set<std::string> stems_;       // of the sources
    std::set<std::string> in_headers_;  // the functions that headers define
    sources::Outline whole_;
};

}  // namespace

std::vector<WorkSource> sources_in(const HandIn& work, const Languages& languages) {
    std::vector<WorkSource> found;
    std::set<std::string> imported;
    for (const WorkFile& file : work.files) {
        throw_if_interrupted();
        Path name = Path(file.name).filename();
        // Notepad adds this, and Explorer hides it.
        if (lowercase_extension(name) == ".txt") name = name.stem();
        WorkSource source{&file, language_of(languages, name), name.stem()};
        if (source.language == nullptr) continue;
        if (!why_unreadable(file.path, max_source_size) && is_within(real_path(file.path), file.root))
            source.text = sources::clean_source(read_file(file.path), *source.language).text;
        const Strings words = words_of(source.stem);
        source.is_test = contains(words, "test") || contains(words, "tests") ||
                         contains(Strings{"conftest", "setup", "__init__"}, source.stem);
        for (const sources::Import& wanted : sources::find_imports(source.text, source.language->syntax)) {
            const std::string stem = Path(wanted.path).stem();
            if (!source.is_test && stem != without_copy_mark(source.stem)) imported.insert(stem);
        }
        found.push_back(std::move(source));
    }
    for (WorkSource& source : found) {
        source.is_program = starts_at_main(*source.language)
                                ? sources::defines_main(source.text)
                                : !imported.contains(without_copy_mark(source.stem));
    }
    return found;
}

bool has_stub(const Problem& problem, const Languages& languages) {
    const std::vector<Path>& extras = problem.rules.extra_sources;
    return !problem.rules.stubs.empty() || !problem.rules.overlays.empty() ||
           std::ranges::any_of(
               extras, [&](const Path& extra) { return sources::starts_solutions(extra, languages); });
}

std::vector<std::set<std::string>> calls_of_stubs(const Workspace& workspace) {
    std::vector<std::set<std::string>> calls;
    std::map<std::string, std::size_t> users;
    for (const Problem& problem : workspace.problems) {
        std::vector<Path> files =
            has_stub(problem, workspace.languages) ? problem.rules.extra_sources : std::vector<Path>{};
        for (const auto& [language, stub] : problem.rules.stubs) append(files, stub.files);
        std::set<std::string>& own = calls.emplace_back();
        for (const Path& file : files) {
            const Language* language = language_of(workspace.languages, file);
            if (language == nullptr || why_unreadable(file, max_source_size)) continue;
            const std::string text = sources::clean_source(read_file(file), *language).text;
            std::set<std::string> names = sources::outline_of(text, language->syntax).mentions;
            for (const std::string& name : sources::functions_in(text, language->syntax)) names.erase(name);
            own.merge(names);
        }
        for (const std::string& name : own) ++users[name];
    }
    for (std::size_t i = 0; i < calls.size(); ++i) {
        std::erase_if(calls[i], [&](const std::string& name) {
            return users[name] > 1 && words_of(name) != words_of(workspace.problems[i].name);
        });
    }
    return calls;
}

bool is_started_by(const WorkSource& library, const Program& program, const WorkSource& entry) {
    if (library.is_program || !entry.is_program || entry.is_test) return false;
    if (compiles_many_files(*entry.language)) return !companions_of(program, entry, {&library}).empty();
    // A script that is imported may still be a whole program.
    if (name_key(entry.stem) != "main" || contains_any(library.text, {"print", "stdout", "console.log"}))
        return false;
    const auto files = gather_sources(program, *entry.language, sources::Author::contestant).files;
    return std::ranges::any_of(files, [&](const sources::SourceFile& file) {
        return file.original == library.file->path || file.original == library.file->first_name;
    });
}

std::vector<const WorkSource*> companions_of(const Program& program, const WorkSource& entry,
                                             std::vector<const WorkSource*> others) {
    const Language& language = *entry.language;
    std::erase_if(others, [&](const WorkSource* other) {
        // Any Java class may have a main method.
        const bool has_own_main =
            other->is_program && starts_at_main(language) && language.syntax != Syntax::java;
        return other == &entry || other->language != &language || other->file->root != entry.file->root ||
               other->text.empty() || has_own_main ||
               contains_by(program.extra_sources, &Path::filename, other->file->path.filename());
    });
    if (others.empty() || !compiles_many_files(language)) return {};
    std::map<const WorkSource*, sources::Outline> outlines;
    for (const WorkSource* other : others)
        outlines[other] = sources::outline_of(other->text, language.syntax);
    Linking linking(program, language);
    std::vector<const WorkSource*> companions;
    while (true) {
        throw_if_interrupted();
        const auto rank = [&](const WorkSource* source) {
            return std::tuple(!linking.has_header_of(*source),
                              folders_apart(entry.file->path, source->file->path), source->stem.size());
        };
        const auto needed =
            filtered(others, [&](const WorkSource* other) { return linking.needs(*other, outlines[other]); });
        if (needed.empty()) return companions;
        const WorkSource* best = std::ranges::min(needed, {}, rank);
        linking.add(*companions.emplace_back(best));
        std::erase(others, best);
    }
}

}  // namespace grader::classwork
