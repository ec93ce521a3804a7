#include "build/precompiled.hpp"

#include <algorithm>

#include "sources/imports.hpp"

namespace grader::build {
namespace {

const std::string whole_library = "#include <bits/stdc++.h>\n";

std::string usual_go_packages() {
    std::string source = "package main\n";
    for (const std::string& name :
         split_words("bufio bytes container/heap container/list fmt io math math/big math/bits math/rand os "
                     "regexp sort strconv strings time"))
        source += "import _ \"" + name + "\"\n";
    return source + "func main() {}";
}

bool can_precompile_headers(const Compilation& job) {
    const std::string name = job.tools.front()->executable.filename();
    return contains_text(name, "g++") && !contains_text(name, "clang") && job.sources.compiled.size() == 1 &&
           is_like_gcc(job.language, {"-include", "-x"});
}

// Whether one of the program's own files could take the place of a standard header.
bool may_shadow_library(const Sources& sources) {
    return sources.include_folders.size() > 1;
}

Sources sources_of_preamble(const Compilation& job, const std::string& preamble) {
    if (preamble == whole_library && !may_shadow_library(job.sources))
        return sources::single_source(preamble, job.language);
    Sources header{.include_folders = job.sources.include_folders};
    header.entry = Path(job.sources.compiled.front()).replace_filename("_preamble.h");
    header.compiled = {header.entry};
    header.files = {{"", header.entry, preamble}};
    header.files.insert(header.files.end(), job.sources.files.begin() + 1, job.sources.files.end());
    return header;
}

bool is_slow_to_compile(const Sources& header, const Language& language) {
    std::size_t includes = 0;
    for (const SourceFile& file : header.files) {
        for (const sources::Import& wanted : sources::find_imports(file.text, Syntax::c))
            includes += wanted.path.starts_with("bits/") || wanted.path.starts_with("atcoder/") ? 100U : 1U;
    }
    return includes >= 8 || !search_folders(language).empty();
}

// Whether it only includes headers with plain names, and one of them is C++'s own and so slow to compile.
bool is_list_of_standard_headers(const sources::Preamble& preamble) {
    const std::string text = replace_all(preamble.text, ".h>", ">");
    return preamble.is_only_includes &&
           text.find_first_not_of("#<> \n_abcdefghijklmnopqrstuvwxyz") == std::string::npos &&
           std::ranges::any_of(split_lines(preamble.text), [](const std::string& line) {
               return !line.starts_with("#include <c") && !line.ends_with(".h>");
           });
}

}  // namespace

Strings Precompiled::offer(Runner& runner, Compilation& job, Author author) {
    if (scope_ == Precompiling::nothing || job.tools.empty()) return {};
    Language language = job.language;
    language.compile_time_limit = std::max(language.compile_time_limit, 60 * second);
    if (job.tools.front()->executable.filename() == "go") {
        const auto packages =
            find(runner, {sources::single_source(usual_go_packages(), language), language, job.tools},
                 Precompiling::standard);
        if (packages) job.head_start = {packages->folder};
        return {};
    }
    if (!can_precompile_headers(job) || job.sources.files.front().path != job.sources.compiled.front())
        return {};
    language.compile.insert(language.compile.begin() + 1, {"-x", "c++-header"});
    const std::vector<sources::Preamble> preambles = sources::preambles_of(job.sources.files.front().text);
    // Sanitized builds are occasional, so one header that they share is enough.
    const bool shares_only = !is_like_gcc(job.language, {"-fsanitize"}) && !may_shadow_library(job.sources) &&
                             std::ranges::count(preambles, whole_library, &sources::Preamble::text) > 0;
    // The longest, or else the one that every program shares.
    for (auto preamble = preambles.rbegin(); preamble != preambles.rend(); ++preamble) {
        const bool is_standard = preamble->text == whole_library && !may_shadow_library(job.sources);
        const Sources header = sources_of_preamble(job, preamble->text);
        if (!is_standard && (shares_only || preamble != preambles.rbegin() || author != Author::contestant ||
                             !(is_slow_to_compile(header, language) ||
                               (scope_ == Precompiling::mutated && is_list_of_standard_headers(*preamble)))))
            continue;
        const Part part{header, language, job.tools};
        // Beside its mutants, a source is built with sanitizers just once.
        if (const auto made =
                scope_ == Precompiling::mutated && !is_like_gcc(job.language, {"-fsanitize"})
                    ? look_up(part)
                    : find(runner, part, is_standard ? Precompiling::standard : Precompiling::personal)) {
            job.head_start = {made->folder, *preamble};
            return made->system_headers;
        }
    }
    // With files of its own, a program might give a header's name another meaning.
    if (scope_ != Precompiling::shared || author != Author::contestant || job.sources.files.size() > 1 ||
        !is_like_gcc(job.language, {"-fsanitize"}))
        return {};
    return offer_shared(runner, job, language, filtered(preambles, is_list_of_standard_headers));
}

void Precompiled::expect(const std::string& source) {
    const std::lock_guard lock(mutex_);
    for (const sources::Preamble& list : filtered(sources::preambles_of(source), is_list_of_standard_headers))
        ++uses_[list.text];
}

// Sources that begin alike share a list, even if each goes on to include more.
Strings Precompiled::offer_shared(Runner& runner, Compilation& job, const Language& language,
                                  const std::vector<sources::Preamble>& lists) {
    const auto part_for = [&](const std::string& list) {
        return Part{sources::single_source(list, language), language, job.tools};
    };
    std::size_t precompiled = lists.size();
    std::optional<BuildOutput> made;
    for (; precompiled > 0; --precompiled) {
        made = look_up(part_for(lists[precompiled - 1].text));
        if (made) break;
    }
    // This job makes it, since a third compiler would only slow the other two.
    if (const auto chosen = choose_to_share(lists, precompiled)) {
        const Part part = part_for(lists[*chosen].text);
        const auto longer = make(runner, part);
        const std::lock_guard lock(mutex_);
        parts_[part.key()] = longer;
        is_sharing_ = false;
        if (longer) {
            made = longer;
            precompiled = *chosen + 1;
        }
    }
    if (!made) return {};
    job.head_start = {made->folder, lists[precompiled - 1]};
    return made->system_headers;
}

// Making a list costs what a few uses save, or many if its start is precompiled already.
std::optional<std::size_t> Precompiled::choose_to_share(const std::vector<sources::Preamble>& lists,
                                                        std::size_t precompiled) {
    constexpr std::size_t most_lists = 4;
    const std::lock_guard lock(mutex_);
    std::optional<std::size_t> best;
    std::size_t best_gain = 0;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        std::size_t& left = uses_[lists[i].text];
        // The first header brings most of the library with it.
        const std::size_t gain = left * (i + 4);
        if (i >= precompiled && left >= (precompiled > 0 ? 25 : 4) && gain > best_gain &&
            !shared_lists_.contains(lists[i].text)) {
            best = i;
            best_gain = gain;
        }
        left -= std::min<std::size_t>(left, 1);
    }
    if (!best || is_sharing_ || shared_lists_.size() == most_lists) return std::nullopt;
    is_sharing_ = true;
    shared_lists_.insert(lists[*best].text);
    return best;
}

std::optional<BuildOutput> Precompiled::look_up(const Part& part) {
    const Digest key = part.key();
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = parts_.try_emplace(key);
    if (is_new) entry->second = outputs_.find(key);
    return entry->second;
}

std::optional<BuildOutput> Precompiled::find(const Runner& model, const Part& part, Precompiling needed) {
    if (auto made = look_up(part)) return made;
    const Digest key = part.key();
    const std::lock_guard lock(mutex_);
    if (needed > scope_ || !begun_.insert(key).second) return std::nullopt;
    if (needed == Precompiling::personal && std::exchange(has_made_personal_, true)) return std::nullopt;
    ++unfinished_;
    builds_.emplace_back([this, part, key, runner = model.another()] {
        const auto made = make(*runner, part);
        const std::lock_guard finished(mutex_);
        parts_[key] = made;
        --unfinished_;
    });
    return std::nullopt;
}

std::optional<BuildOutput> Precompiled::make(Runner& runner, const Part& part) {
    try {
        const Compilation job{part.sources, part.language, part.tools};
        const Compiled compiled = compile(runner, toolchains_, job);
        if (!compiled.error.empty()) return std::nullopt;
        if (is_folder(runner.scratch() / go_cache))
            rename(runner.scratch() / go_cache, runner.scratch() / "out/packages");
        return outputs_.keep(job, runner.scratch(), compiled);
    } catch (...) {
        // Everything works without it, and whatever stopped this will show in work that matters.
        return std::nullopt;
    }
}

bool Precompiled::is_building() {
    const std::lock_guard lock(mutex_);
    return unfinished_ > 0;
}

void Precompiled::wait() {
    builds_.clear();
}

}  // namespace grader::build
