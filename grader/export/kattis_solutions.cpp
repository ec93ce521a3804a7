// include/ and submissions/ of a Kattis package.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "export/kattis.hpp"

namespace grader::exporting {
namespace {

using Words = std::set<std::string>;

// On some tests, in the format's four verdicts. Empty sets demand nothing.
struct Demand {
    Words permitted;
    std::vector<Words> required;
    std::optional<std::pair<Points, Points>> score;  // the lowest and the highest
    std::string message;
};

Words kattis_verdicts(const Verdicts& verdicts) {
    Words words;
    for (const Verdict verdict : verdicts) {
        using enum Verdict;
        if (verdict == AC || verdict == PC) words.insert("AC");
        if (verdict == WA || verdict == TLE) words.insert(name_of(verdict));
        if (verdict == RE || verdict == MLE || verdict == OLE) words.insert("RTE");
    }
    return words;
}

Yaml list_of(const Words& words) {
    return Yaml(Strings(words.begin(), words.end()));
}

// An expectation in the terms of submissions.yaml, and the folder that goes with it.
class Demands {
public:
    Demands(const Draft& draft, const Layout& layout, const Expectation& expected)
        : draft_(draft), layout_(layout) {
        const Points total = total_of(layout.groups, &Group::points);
        add_verdict("", expected.overall);
        for (const Folder& folder : layout.folders) {
            if (folder.group == nullptr || expected.subtasks.empty()) continue;
            const Verdicts& allowed = expected.subtasks[folder.group->subtask];
            if (is_whole(folder)) add_verdict(layout.is_scoring ? folder.path : "", allowed, folder.group);
            is_exact = is_exact && is_whole(folder);
        }
        for (const TestRule& rule : expected.rules) add_rule(rule);
        for (const ScoreRange& range : expected.subtask_scores) add_score(range);
        const Points lowest = expected.min_score.value_or(0);
        const bool is_partial = expected.overall == Verdicts{Verdict::PC};
        const Points highest = std::min(expected.max_score.value_or(total), is_partial ? total - 1 : total);
        if (layout.is_scoring && (lowest > 0 || highest < total))
            by_scope_[""].score = std::pair<Points, Points>(lowest, highest);
        falls_short_ = falls_short_ || highest < total;
        earns_some_ = earns_some_ || lowest > 0 || is_partial || expected.groups_must_accept;
        is_accepted_ = expected.accepted_everywhere() || lowest >= total ||
                       (by_scope_[""].permitted == Words{"AC"} && !falls_short_);
        if (!layout.is_scoring && highest < total && failures_.empty()) failures_ = {"RTE", "TLE", "WA"};
    }

    std::string folder() const {
        if (is_accepted_) return "accepted";
        if (layout_.is_scoring && earns_some_ && (failures_.empty() ? falls_short_ : draft_.is_legacy()))
            return "partially_accepted";
        if (failures_.empty()) return "other";
        // The legacy format calls a solution accepted if any group accepts it.
        if (failures_.size() > 1 || (draft_.is_legacy() && !fails_everywhere())) return "rejected";
        return failures_.contains("WA")    ? "wrong_answer"
               : failures_.contains("TLE") ? "time_limit_exceeded"
                                           : "run_time_error";
    }

    // The keys below the solution's own.
    Yaml keys() const {
        Yaml all(YAML::NodeType::Map);
        for (const auto& [scope, demand] : is_accepted_ ? decltype(by_scope_){} : by_scope_) {
            Yaml own = scope.empty() ? all : Yaml();  // a copy of a node is the same node
            if (!demand.permitted.empty()) own["permitted"] = list_of(demand.permitted);
            if (!demand.required.empty()) own["required"] = list_of(demand.required[0]);
            if (demand.score) {
                const Strings range{decimal_text(demand.score->first), decimal_text(demand.score->second)};
                own["score"] = range[0] == range[1] ? Yaml(range[0]) : Yaml(range);
            }
            if (!demand.message.empty()) own["message"] = yaml_string(demand.message);
            if (!scope.empty() && own.size() > 0) all[yaml_string(scope)] = own;
        }
        return all;
    }

    bool is_exact = true;

private:
    bool is_whole(const Folder& folder) const {
        return folder.group->tests == draft_.rules.subtasks[folder.group->subtask].tests;
    }

    bool fails_everywhere() const {
        return !layout_.is_scoring ||
               std::all_of(layout_.folders.begin() + 1, layout_.folders.end(), [&](const Folder& folder) {
                   const auto found = by_scope_.find(
                       layout_.folders.size() == 2 && !by_scope_.contains(folder.path) ? "" : folder.path);
                   return folder.group->scoring == Scoring::min && found != by_scope_.end() &&
                          !found->second.required.empty();
               });
    }

    void demand(const std::string& scope, const Words& permitted, const Words& required) {
        Demand& known = by_scope_[scope];
        if (known.permitted.empty()) known.permitted = permitted;
        std::erase_if(known.permitted, [&](const std::string& word) {
            return !permitted.empty() && !permitted.contains(word);
        });
        if (required.empty() || contains(known.required, required)) return;
        is_exact = is_exact && known.required.empty();
        known.required.push_back(required);
        if (!required.contains("AC")) failures_.insert(required.begin(), required.end());
    }

    // Our verdict is that of the first failure, so it says nothing of the tests after that.
    void add_verdict(const std::string& scope, const Verdicts& allowed, const Group* group = nullptr) {
        const Words words = kattis_verdicts(allowed);
        const bool passes = words == Words{"AC"};
        const bool may_be_skipped = group != nullptr && !group->required.empty();
        demand(scope, passes ? words : Words{}, words.contains("AC") || may_be_skipped ? Words{} : words);
        is_exact = is_exact && (passes || !(words.contains("AC") || may_be_skipped) || words.size() == 4);
        earns_some_ = earns_some_ || (passes && !may_be_skipped);
        if (group == nullptr || allowed != Verdicts{Verdict::PC} || group->points == 0) return;
        by_scope_[scope].score = std::pair<Points, Points>(0, group->points - 1);
        falls_short_ = true;
    }

    void add_rule(const TestRule& rule) {
        Strings paths;
        for (const Folder& folder : layout_.folders) {
            Strings own;
            for (std::size_t i = 0; i < folder.tests.size(); ++i) {
                if (std::ranges::binary_search(rule.tests, folder.tests[i]))
                    own.push_back(Path(folder.path) / folder.names[i]);
            }
            append(paths, own.size() == folder.tests.size() && !own.empty() ? Strings{folder.path} : own);
        }
        const bool is_on_all = rule.tests.size() == draft_.rules.tests.size();
        const std::string scope = is_on_all           ? ""
                                  : paths.size() == 1 ? paths.front()
                                                      : "{" + join(paths, ",") + "}";
        // YAML allows no longer key.
        if (paths.empty() || scope.size() > 1000) {
            is_exact = is_exact && paths.empty();
            return;
        }
        demand(scope, kattis_verdicts(rule.permitted), kattis_verdicts(rule.required));
        if (!rule.message.empty()) by_scope_[scope].message = rule.message;
        earns_some_ = earns_some_ || (kattis_verdicts(rule.permitted) == Words{"AC"} &&
                                      scope.starts_with("secret/") && std::ranges::count(scope, '/') == 1);
    }

    void add_score(const ScoreRange& range) {
        const auto found = std::ranges::find_if(layout_.folders, [&](const Folder& folder) {
            return folder.group != nullptr && folder.group->name == range.subtask &&
                   folder.group->points == draft_.rules.subtasks[folder.group->subtask].points;
        });
        is_exact = is_exact && found != layout_.folders.end() && layout_.is_scoring;
        if (found == layout_.folders.end() || !layout_.is_scoring) return;
        by_scope_[found->path].score = std::pair(range.min, std::min(range.max, found->group->points));
        earns_some_ = earns_some_ || range.min > 0;
        falls_short_ = falls_short_ || range.max < found->group->points;
    }

    const Draft& draft_;
    const Layout& layout_;
    std::map<std::string, Demand> by_scope_;  // empty for all tests
    Words failures_;
    bool earns_some_ = false;
    bool falls_short_ = false;
    bool is_accepted_ = false;
};

// The file that a judge starts, in the languages that leave a choice.
void name_entry(const Draft& draft, Portable& program) {
    const bool is_python = program.is_python();
    const std::string name = (is_python && !draft.is_legacy() ? "__main__" : "main") +
                             (is_python ? ".py" : Path(program.entry).extension().string());
    if (program.is_c() || contains(program.language.compile, "{sources}") || program.files.contains(name))
        return;
    const std::string to = Path(program.entry).replace_filename(name);
    const std::string from = std::exchange(program.entry, to);
    if (from == to) return;
    program.files[to] = program.files[from];
    program.files.erase(from);
    std::ranges::replace(program.compiled, from, to);
    if (program.own == from) program.own = to;
}

void write_stub(Draft& draft, Portable stub) {
    const std::string code = kattis_language(stub.language.name);
    if (needs_name(stub) && stub.is_c()) draft.refuse("a stub that #includes the solution");
    if (needs_name(stub))
        draft.warn(fmt::format("the stub needs solutions in {} to be called {}", code, stub.own));
    if (stub.entry != stub.own) name_entry(draft, stub);
    if (stub.language.syntax == Syntax::java && !stub.main_class.empty() && stub.main_class != "Main") {
        stub.files["Main.java"] = fmt::format(
            "public class Main {{\n    public static void main(String[] words) throws Exception {{\n"
            "        {}.main(words);\n    }}\n}}\n",
            stub.main_class);
    }
    for (const auto& [name, text] : stub.files) draft.add_text(Path("include") / code / name, text);
}

void write_overlays(Draft& draft) {
    for (const auto& [language, folder] : draft.rules.overlays) {
        if (language == "default" && draft.is_legacy())
            draft.refuse("files that are included in every language");
        for (const Path& file : list_files(folder)) {
            draft.add_text(Path("include") / kattis_language(language) / file.lexically_relative(folder),
                           substitute(read_file(file), draft.rules.constants));
        }
    }
}

// Returns its path below submissions/, and adds to the keys that submissions.yaml has for it.
std::string write_solution(Draft& draft, Portable program, const Program& original, const std::string& stem,
                           Yaml& keys) {
    const bool is_java = program.language.syntax == Syntax::java;
    const bool is_started = program.files.contains(program.entry) && original.overlay.empty();
    const bool keeps_name = is_java || (!is_started && !program.is_c());
    if (program.files.size() == 1 && !keeps_name) {
        const auto& [name, text] = *program.files.begin();
        std::string path = stem + (program.is_python() ? ".py" : Path(name).extension().string());
        draft.add_text("submissions/" + path, text);
        return path;
    }
    if (is_started) name_entry(draft, program);
    if (is_java && original.extra_sources.empty() && original.overlay.empty() && !program.main_class.empty())
        keys["entrypoint"] = yaml_string(program.main_class);
    for (const auto& [name, text] : program.files) draft.add_text(Path("submissions") / stem / name, text);
    return stem;
}

}  // namespace

std::string kattis_language(const std::string& name) {
    return name == "python" || name == "pypy" ? "python3" : name;
}

Strings write_kattis_solutions(Draft& draft, const Layout& layout) {
    const std::vector<Portable> stubs = stubs_of(draft);
    for (const Portable& stub : stubs) write_stub(draft, stub);
    write_overlays(draft);

    Yaml settings;
    Words folders;
    Strings unchecked;
    Strings inexact;
    UniqueNames names;
    for (const Solution& solution : solutions_of(draft.problem)) {
        const auto program = portable_solution(draft, solution, stubs);
        if (!program) continue;
        const Demands demands(draft, layout, solution.expectation);
        const std::string folder = *folders.insert(demands.folder()).first;
        Yaml keys = demands.keys();
        const std::string stem = folder + "/" + names.take(plain_name(solution.program.file.stem().native()));
        const std::string path = write_solution(draft, *program, solution.program, stem, keys);
        if (keys.size() > 0) settings[path] = keys;
        if (folder == "other" || folder == "rejected") unchecked.push_back(path);
        if (!demands.is_exact && folder != "accepted") inexact.push_back(path);
    }
    if (!folders.contains("accepted"))
        draft.warn("no solution is expected to be accepted, and the format demands one");
    if (draft.is_legacy()) {
        if (folders.contains("partially_accepted") && layout.groups.size() > 1)
            draft.warn("the format has no place for what is expected of a solution in each subtask");
        if (!unchecked.empty())
            draft.warn("no folder of the format fits what is expected of " + join(unchecked, ", "));
    } else {
        if (!inexact.empty())
            draft.warn("submissions.yaml demands less than the problem does of " + join(inexact, ", "));
        for (const char* folder : {"run_time_error", "time_limit_exceeded", "wrong_answer"}) {
            // By default these would forbid other failures after the first.
            if (folders.contains(folder)) settings[folder]["permitted"] = list_of({"AC", "RTE", "TLE", "WA"});
        }
        draft.add_yaml("submissions/submissions.yaml", settings);
    }

    Words codes;
    const Strings& allowed = draft.rules.allowed_languages;
    for (const Language& language : draft.languages) {
        if ((allowed.empty() || contains(allowed, language.name)) &&
            (draft.rules.stubs.empty() ? !allowed.empty()
                                       : draft.rules.stub_for(language.name, draft.languages) != nullptr))
            codes.insert(kattis_language(language.name));
    }
    return {codes.begin(), codes.end()};
}

}  // namespace grader::exporting
