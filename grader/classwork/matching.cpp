#include "classwork/matching.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/printable.hpp"
#include "classwork/names.hpp"
#include "classwork/platforms.hpp"
#include "sources/text.hpp"

namespace grader::classwork {
namespace {

// How surely a file's name or place points at a problem; the surest first.
enum class Fit : std::uint8_t { exact_on_top, exact, copy, main_in_folder, loose };

struct Claim {
    const WorkSource* source = nullptr;
    Fit fit = Fit::loose;
    std::vector<std::size_t> problems;  // several, if it fits them equally
};

bool has_run_of(const Strings& words, const Strings& run) {
    const auto spaced = [](const Strings& some) { return " " + join(some, " ") + " "; };
    return !run.empty() && contains_text(spaced(words), spaced(run));
}

class Chooser {
public:
    Chooser(const std::vector<WorkSource>& sources, const std::vector<Wanted>& problems)
        : problems_(problems), choices_(problems.size()), source_count_(sources.size()) {
        for (const Wanted& problem : problems) words_.push_back(words_of(problem.name));
        for (const WorkSource& source : sources) {
            if (!contains_by(problems, &Wanted::stated, &source)) claims_.push_back(claim_of(source));
        }
    }

    std::vector<Choice> choose() {
        for (std::size_t i = 0; i < problems_.size(); ++i) {
            if (problems_[i].stated != nullptr)
                choices_[i] = {problems_[i].stated,
                               {"took " + problems_[i].stated->file->name + ", as the overrides say"}};
        }
        // A problem that is settled gives up the files that fit another as well.
        for (bool has_changed = true; std::exchange(has_changed, false);) {
            for (std::size_t i = 0; i < problems_.size(); ++i) {
                if (choices_[i].source == nullptr && choose_by_name(i)) has_changed = true;
            }
        }
        for (std::size_t i = 0; i < problems_.size(); ++i) {
            if (problems_[i].is_selected && choices_[i].source == nullptr) choose_by_function(i);
        }
        choose_what_is_left();
        return std::move(choices_);
    }

private:
    Indexes problems_where(const auto& holds) const { return indexes_where(problems_.size(), holds); }

    // "max_sum" is more than "max".
    std::vector<std::size_t> problems_within(const std::string& name) const {
        const Strings words = words_of(name);
        const auto found = problems_where([&](std::size_t i) { return has_run_of(words, words_[i]); });
        return filtered(found, [&](std::size_t i) {
            return std::ranges::none_of(found, [&](std::size_t other) {
                return words_[other] != words_[i] && has_run_of(words_[other], words_[i]);
            });
        });
    }

    Claim claim_of(const WorkSource& source) const {
        Claim claim{&source, source.file->is_on_top ? Fit::exact_on_top : Fit::exact};
        const std::string lower = lowercase(source.stem);
        claim.problems =
            problems_where([&](std::size_t i) { return lowercase(composed(problems_[i].name)) == lower; });
        if (!claim.problems.empty() && lowercase_extension(source.file->path) == ".txt")
            claim.fit = Fit::copy;
        if (!claim.problems.empty()) return claim;
        claim.fit = Fit::copy;
        for (const std::string& stem : {source.stem, without_copy_mark(source.stem)}) {
            const Strings words = words_of(stem);
            claim.problems = problems_where([&](std::size_t i) {
                return !words.empty() && (words == words_[i] || lowercase(stem) == join(words_[i], ""));
            });
            if (!claim.problems.empty()) return claim;
        }
        claim.fit = Fit::loose;
        if (source.is_test) return claim;
        claim.problems = problems_within(source.stem);
        if (!claim.problems.empty()) return claim;
        if (contains(Strings{"main", "solution"}, name_key(source.stem))) claim.fit = Fit::main_in_folder;
        for (Path folder = Path(source.file->name).parent_path(); !folder.empty() && claim.problems.empty();
             folder = folder.parent_path())
            claim.problems = problems_within(folder.filename());
        return claim;
    }

    bool can_start(const WorkSource& source, std::size_t problem) const {
        const bool is_script = source.language->syntax == Syntax::python;
        return problems_[problem].has_stub ? is_script || !source.is_program : source.is_program;
    }

    bool is_contested(const Claim& claim) const {
        return std::ranges::count_if(claim.problems,
                                     [&](std::size_t i) { return choices_[i].source == nullptr; }) > 1;
    }

    bool is_taken(const WorkSource* source, bool or_its_copy) const {
        return std::ranges::any_of(choices_, [&](const Choice& choice) {
            return choice.source == source ||
                   (or_its_copy && choice.source != nullptr && is_same(choice.source, source));
        });
    }

    // A student may hand in both a file and a zip that holds it.
    static bool is_same(const WorkSource* left, const WorkSource* right) {
        return left == right ||
               (left->language == right->language && !left->text.empty() && left->text == right->text &&
                without_copy_mark(left->stem) == without_copy_mark(right->stem) &&
                (left->file->is_on_top || left->file->root != right->file->root));
    }

    static void add_if_new(std::vector<const WorkSource*>& sources, const WorkSource* source) {
        if (std::ranges::none_of(sources, [&](const WorkSource* old) { return is_same(old, source); }))
            sources.push_back(source);
    }

    bool choose_by_name(std::size_t problem) {
        std::vector<const Claim*> claims;
        for (const Claim& claim : claims_) {
            if (contains(claim.problems, problem) && !is_taken(claim.source, false)) claims.push_back(&claim);
        }
        if (claims.empty()) return false;
        const auto rank = [&](const Claim* claim) {
            return std::tuple(claim->fit != Fit::exact_on_top && !can_start(*claim->source, problem),
                              claim->fit, is_contested(*claim));
        };
        std::ranges::stable_sort(claims, {}, rank);
        const Claim& first = *claims.front();
        std::vector<const WorkSource*> best;
        std::vector<const WorkSource*> rivals;
        for (const Claim* claim : claims) {
            if (rank(claim) == rank(&first)) {
                add_if_new(best, claim->source);
            } else if (can_start(*claim->source, problem) && !is_contested(*claim) &&
                       !is_same(first.source, claim->source)) {
                rivals.push_back(claim->source);
            }
        }
        Choice& choice = choices_[problem];
        if (best.size() > 1 || is_contested(first)) {
            choice = {.absent = (best.size() > 1 ? "more than one file, so none was judged: "
                                                 : "named after more than one problem, so not judged: ") +
                                list_sources(best),
                      .is_ambiguous = true};
            return false;
        }
        choice = {first.source};
        if (first.fit != Fit::exact_on_top || !rivals.empty())
            choice.assumed = {"took " + first.source->file->name +
                              (rivals.empty() ? "" : ", not " + list_sources(rivals))};
        return true;
    }

    // One file may hold the functions of several problems.
    void choose_by_function(std::size_t problem) {
        std::vector<const WorkSource*> sources;
        std::string called;
        for (const Claim& claim : claims_) {
            const WorkSource& source = *claim.source;
            if (problems_[problem].calls.empty() || source.is_test || !can_start(source, problem)) continue;
            // The stub of a problem that this run leaves out may call the same name.
            const bool is_anothers = !claim.problems.empty() && !contains(claim.problems, problem);
            for (const std::string& name : sources::functions_in(source.text, source.language->syntax)) {
                if (!problems_[problem].calls.contains(name) ||
                    (is_anothers && words_of(name) != words_[problem]))
                    continue;
                add_if_new(sources, &source);
                called = name;
            }
        }
        if (sources.size() == 1)
            choices_[problem] = {sources[0],
                                 {fmt::format("took {}, which defines {}", sources[0]->file->name, called)}};
    }

    void choose_what_is_left() {
        const auto open = problems_where([&](std::size_t i) {
            return problems_[i].is_selected && choices_[i].source == nullptr && !choices_[i].is_ambiguous;
        });
        for (const std::size_t problem : open) {
            std::vector<const WorkSource*> programs;
            std::vector<const WorkSource*> others;
            for (const Claim& claim : claims_) {
                if (!claim.problems.empty() || is_taken(claim.source, true)) continue;
                add_if_new(can_start(*claim.source, problem) && !claim.source->is_test ? programs : others,
                           claim.source);
            }
            // A lone file without a main function still deserves the compiler's message.
            if (claims_.size() == 1 && programs.empty()) programs = others;
            Choice& choice = choices_[problem];
            if (programs.size() == 1 && open.size() == 1) {
                choice = {programs[0],
                          {fmt::format("took {}, the only program{}", programs[0]->file->name,
                                       problems_.size() > 1 && source_count_ > 1 ? " left" : "")}};
            } else if (!programs.empty()) {
                choice.absent = fmt::format("no file called {}.*; is it {}{}?", problems_[problem].name,
                                            programs.size() > 1 ? "one of " : "", list_sources(programs));
            }
        }
    }

    const std::vector<Wanted>& problems_;
    std::vector<Strings> words_;  // of each problem's name
    std::vector<Claim> claims_;
    std::vector<Choice> choices_;
    std::size_t source_count_;
};

}  // namespace

std::vector<Choice> choose_sources(const std::vector<WorkSource>& sources,
                                   const std::vector<Wanted>& problems) {
    return Chooser(sources, problems).choose();
}

std::string list_sources(const std::vector<const WorkSource*>& sources) {
    const Strings names = transformed(sources, [](const WorkSource* source) { return source->file->name; });
    return clip(join(names, ", "), 300);
}

}  // namespace grader::classwork
