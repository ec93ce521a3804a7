#include "classwork/programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "base/printable.hpp"
#include "classwork/matching.hpp"
#include "classwork/names.hpp"
#include "model/standings.hpp"
#include "sources/sources.hpp"

namespace grader::classwork {
namespace {

// What a repository has before the student has done anything.
bool is_from_template(const WorkFile& file) {
    return contains(Strings{"readme", "license", "makefile"}, lowercase(Path(file.name).stem().native()));
}

bool is_in_other_language(const WorkFile& file) {
    static const Strings extensions = split_words(
        ".adb .asm .clj .d .dart .erl .ex .f90 .fs .ipynb .jl .lisp .lua .m .nim .pl .r .rkt .scala .scm "
        ".swift .ts .vb .zig");
    return contains(extensions, lowercase_extension(file.name));
}

bool has_nothing(const HandIn& work) {
    return work.troubles.empty() && std::ranges::all_of(work.files, is_from_template);
}

// One hand-in, with its files matched to the problems.
class MatchedWork {
public:
    MatchedWork(const HandIn& work, const StatedFiles& stated, const Workspace& workspace,
                const std::vector<std::set<std::string>>& calls)
        : work_(work), workspace_(workspace), sources_(sources_in(work, workspace.languages)) {
        for (const Problem& problem : workspace.problems)
            wanted_.push_back(
                {problem.name, true, has_stub(problem, workspace.languages), nullptr, calls[wanted_.size()]});
        for (const std::string& name : workspace.configured_names) {
            if (!contains_by(wanted_, &Wanted::name, name)) wanted_.push_back({name, false});
        }
        for (Wanted& problem : wanted_) {
            const auto file = stated.find(problem.name);
            if (file == stated.end()) continue;
            problem.is_selected = false;
            problem.stated = find_by(sources_, &WorkSource::file, file->second);
        }
        choices_ = choose_sources(sources_, wanted_);
    }

    const HandIn& work() const { return work_; }
    bool has_file_for(std::size_t problem) const {
        return choices_[problem].source != nullptr || choices_[problem].is_ambiguous;
    }
    // An earlier export's file does not count while this may hold a later one.
    bool may_have_file_for(std::size_t problem) const {
        return has_file_for(problem) || !choices_[problem].absent.empty() ||
               !what_may_be_for(wanted_[problem].name).empty();
    }
    bool has_stated_file(std::size_t problem) const { return wanted_[problem].stated != nullptr; }

    HandedIn program_for(std::size_t index, const Student& student, const std::vector<Path>& places) {
        const Choice& choice = choices_[index];
        const Problem& problem = workspace_.problems[index];
        HandedIn handed{.program = {.name = student.label + "/" + problem.name},
                        .assumed = choice.assumed,
                        .is_late = work_.is_late,
                        .time = work_.time};
        if (choice.source == nullptr) {
            const std::string doubt = choice.absent.empty() ? what_may_be_for(problem.name) : choice.absent;
            handed.absence = doubt.empty() ? Absence::no_file : Absence::unclear;
            handed.absent = doubt.empty() ? "no file called " + problem.name + ".*" : doubt;
            return handed;
        }
        const WorkSource& entry =
            wanted_[index].has_stub ? *choice.source : caller_of(*choice.source, problem, places);
        handed.program = bare_program(entry, problem, places);
        handed.program.name = student.label + "/" + entry.file->name;
        if (const auto reason = why_unreadable(entry.file->path, max_source_size)) {
            handed.absence = Absence::unclear;
            handed.absent = entry.file->name + ": " + *reason;
            used_.insert(entry.file);
            return handed;
        }
        const auto companions = companions_of(handed.program, entry, parts_for(entry));
        for (const WorkSource* companion : companions)
            handed.program.own_sources.push_back(companion->file->path);
        if (&entry != choice.source) handed.assumed.push_back("started from " + entry.file->name);
        if (!companions.empty()) handed.assumed.push_back("built with " + list_sources(companions));
        list_own_files(handed, *entry.language);
        const auto is_its_root = [&](const auto& unpacked) { return unpacked.first == entry.file->root; };
        handed.stands_alone = companions.empty() &&
                              language_of(workspace_.languages, entry.file->path) != nullptr &&
                              handed.program.include_folders == problem.rules.include_folders &&
                              std::ranges::none_of(work_.unpacked, is_its_root);
        return handed;
    }

    // Those that another message names are left out.
    Strings passed_over(const std::vector<HandedIn>& programs) const {
        Strings names;
        for (const WorkSource& source : sources_) {
            const auto names_it = [&](const HandedIn& handed) {
                return (handed.absent + join(handed.assumed, "")).find(source.file->name) !=
                       std::string::npos;
            };
            if (!used_.contains(source.file) && !is_chosen(source) &&
                std::ranges::none_of(programs, names_it))
                names.push_back(source.file->name);
        }
        return names;
    }

private:
    bool is_chosen(const WorkSource& source) const { return contains_by(choices_, &Choice::source, &source); }

    Program bare_program(const WorkSource& entry, const Problem& problem,
                         const std::vector<Path>& places) const {
        const Languages& languages = workspace_.languages;
        Program program = as_solution(
            make_program("", entry.file->path, entry.language->name, problem, languages), problem, languages);
        program.boundary = entry.file->root;
        program.others_work = places;
        // As a Makefile would, with -Iinclude.
        for (const WorkFile& file : work_.files) {
            const Path folder = file.path.parent_path();
            if (entry.language->syntax == Syntax::c && file.root == program.boundary && folder != file.root &&
                contains(Strings{"include", "includes", "inc", "headers"}, folder.filename().native()) &&
                is_within(entry.file->path, folder.parent_path()) &&
                !contains(program.include_folders, folder))
                program.include_folders.push_back(folder);
        }
        return program;
    }

    // Another problem's solution is no part, lest its mistakes cost this one. Java's classes are asked for
    // by name, so there is no such doubt.
    std::vector<const WorkSource*> parts_for(const WorkSource& entry) const {
        std::vector<const WorkSource*> parts;
        for (const WorkSource& source : sources_) {
            bool is_solution = false;
            for (std::size_t i = 0; i < choices_.size(); ++i)
                is_solution = is_solution || (choices_[i].source == &source &&
                                              (wanted_[i].has_stub || i >= workspace_.problems.size()));
            if (!is_solution || entry.language->syntax == Syntax::java) parts.push_back(&source);
        }
        return parts;
    }

    // gcd.c may hold only a function, for main.c to call.
    const WorkSource& caller_of(const WorkSource& named, const Problem& problem,
                                const std::vector<Path>& places) const {
        if (named.is_program) return named;
        std::vector<const WorkSource*> callers;
        for (const WorkSource& source : sources_) {
            if (!is_chosen(source) && is_started_by(named, bare_program(source, problem, places), source))
                callers.push_back(&source);
        }
        return callers.size() == 1 ? *callers.front() : named;
    }

    void list_own_files(HandedIn& handed, const Language& language) {
        for (const sources::SourceFile& gathered :
             gather_sources(handed.program, language, sources::Author::contestant).files) {
            for (const WorkFile& file : work_.files) {
                if (gathered.original == file.first_name && !file.first_name.empty())
                    handed.assumed.push_back(
                        fmt::format("took {} for {}", file.name, file.first_name.filename().native()));
                else if (gathered.original != file.path)
                    continue;
                handed.files.push_back(file);
                used_.insert(&file);
            }
        }
    }

    // Work that could not be read, and may hold the missing program. Empty if there is none.
    std::string what_may_be_for(const std::string& problem) const {
        Strings names;
        for (const WorkFile& file : work_.files) {
            const bool is_named = name_key(Path(file.name).stem().native()) == name_key(problem);
            if (!contains_by(sources_, &WorkSource::file, &file) && !is_from_template(file) &&
                (is_named || sources_.empty() || is_in_other_language(file)))
                names.push_back(file.name);
        }
        if (!names.empty()) return "not in a known language: " + clip(join(names, ", "), 120);
        return work_.troubles.empty() ? "" : "no file called " + problem + ".*; " + work_.troubles.front();
    }

    const HandIn& work_;
    const Workspace& workspace_;
    std::vector<WorkSource> sources_;
    std::vector<Wanted> wanted_;  // the workspace's problems come first
    std::vector<Choice> choices_;
    std::set<const WorkFile*> used_;
};

HandedIn program_that_counts(std::deque<MatchedWork>& latest_first, std::size_t problem,
                             const Student& student, const std::vector<Path>& places) {
    const auto has_file = [&](const MatchedWork& work) { return work.has_file_for(problem); };
    const auto is_stated = [&](const MatchedWork& work) { return work.has_stated_file(problem); };
    auto counts = std::ranges::find_if(latest_first, is_stated);
    const bool was_stated = counts != latest_first.end();
    if (!was_stated)
        counts = std::ranges::find_if(
            latest_first, [&](const MatchedWork& work) { return work.may_have_file_for(problem); });
    if (counts == latest_first.end()) return latest_first.front().program_for(problem, student, places);
    HandedIn handed = counts->program_for(problem, student, places);
    // Work that is handed in again unchanged keeps its first time.
    const auto digests = [](const HandedIn& own) {
        return transformed(own.files, [](const WorkFile& file) { return digest_of_path(file.path); });
    };
    for (auto earlier = counts + 1; earlier != latest_first.end() && handed.time; ++earlier) {
        if (!earlier->work().time || !has_file(*earlier)) continue;
        if (digests(earlier->program_for(problem, student, places)) != digests(handed)) break;
        handed.time = earlier->work().time;
    }
    const std::string& from = counts->work().export_name;
    if (counts != latest_first.begin() && !was_stated) {
        handed.assumed.push_back(fmt::format("from {}, since {} has no file for it", from,
                                             latest_first.front().work().export_name));
    } else if (std::ranges::count_if(latest_first, has_file) > 1) {
        const char* why = was_stated            ? ""
                          : counts->work().time ? ", the latest upload"
                                                : ", the later export";
        handed.assumed.push_back("from " + from + why);
    }
    return handed;
}

}  // namespace

StudentsPrograms find_programs(const Student& student, const StatedFiles& stated, const Workspace& workspace,
                               const std::vector<Path>& places) {
    std::deque<MatchedWork> latest_first;
    const std::vector<std::set<std::string>> calls = calls_of_stubs(workspace);
    for (const HandIn& work : student.hand_ins) {
        if (!has_nothing(work)) latest_first.emplace_front(work, stated, workspace, calls);
    }
    StudentsPrograms found;
    for (const Problem& problem : workspace.problems) {
        const auto file = stated.find(problem.name);
        const Program nothing{.name = student.label + "/" + problem.name};
        if (file != stated.end() && file->second == nullptr) {
            found.programs.push_back({nothing, Absence::stated, "no file, as the overrides say"});
        } else if (latest_first.empty()) {
            found.programs.push_back({nothing, Absence::no_submission, no_submission});
        } else {
            found.programs.push_back(
                program_that_counts(latest_first, found.programs.size(), student, places));
        }
    }
    if (latest_first.empty()) return found;
    found.passed_over = latest_first.front().passed_over(found.programs);
    for (const MatchedWork& matched : latest_first) append(found.passed_over, matched.work().troubles);
    return found;
}

}  // namespace grader::classwork
