// problem.yaml and data/ of a Kattis package.
#include "export/kattis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "export/statements.hpp"

namespace grader::exporting {
namespace {

void refuse_foreign_tasks(Draft& draft) {
    const Rules& rules = draft.rules;
    const auto* batch = std::get_if<Batch>(&rules.task);
    if (batch != nullptr && !(batch->input_file.empty() && batch->output_file.empty()))
        draft.refuse("input and output in files");
    if (std::holds_alternative<Communication>(rules.task)) draft.refuse("a communication task");
    if (std::holds_alternative<TwoSteps>(rules.task)) draft.refuse("a task in two steps");
    if (rules.is_output_only()) draft.refuse("an output-only task");
    if (!draft.is_legacy()) return;
    if (rules.max_passes > 1) draft.refuse("several passes");
    if (!rules.stubs.empty() || !rules.overlays.empty() || !rules.extra_sources.empty())
        draft.refuse_for_domjudge("files that are built with every solution");
    for (const TestCase& test : rules.tests) {
        if (!test.solution_arguments.empty()) draft.refuse("arguments for the solution");
        if (!test.files_folder.empty()) draft.refuse("files that come with a test");
    }
}

void refuse_foreign_scoring(Draft& draft, const Layout& layout) {
    if (layout.has_partial_credit)
        draft.refuse_for_domjudge(std::string("partial credit") + partial_credit_advice);
    if (layout.is_scoring && (!layout.has_partial_credit || layout.folders.size() > 2))
        draft.refuse_for_domjudge("subtasks and points; with --pass-fail, a solution must pass every test");
    for (const Group& group : layout.groups) {
        const std::string subtask = "subtask " + in_quotes(group.name);
        if (group.scoring == Scoring::product)
            draft.refuse("the product of partial credits in " + subtask + partial_credit_advice);
        if (draft.is_legacy()) continue;
        if (group.scoring == Scoring::max) draft.refuse("scoring " + subtask + " by max; kattis-legacy can");
        if (group.points % one_point != 0)
            draft.refuse(fmt::format("{} points for {}, which is no whole number; kattis-legacy can",
                                     decimal_text(group.points), subtask));
    }
    const std::optional<Rounding>& rounding = draft.rules.rounding;
    if (rounding && rounding->decimals < std::min(decimals_of(layout.groups), max_decimals))
        draft.refuse("rounding scores to " +
                     count_of(static_cast<std::size_t>(rounding->decimals), "decimal") +
                     (layout.has_partial_credit ? partial_credit_advice : ""));
    if (draft.problem.best_per_subtask)
        draft.warn("keeping the best score of each subtask is a rule of the contest, and not of a package");
}

Folder folder_of(const Draft& draft, std::string path, const Group* group, const Indexes& tests) {
    Strings names;
    for (const std::size_t test : tests) {
        std::string name = draft.rules.tests[test].name;
        for (const std::string& outer :
             Strings{"sample/", "secret/", group != nullptr ? group->name + "/" : ""}) {
            if (name.starts_with(outer)) name.erase(0, outer.size());
        }
        names.push_back(name);
    }
    return {std::move(path), group, tests, ordered_names(names)};
}

// The samples count in a pass-fail problem. In a scoring one they do not, so the groups hold them once more.
void lay_out(const Draft& draft, Layout& layout) {
    const Indexes samples = draft.samples();
    const Indexes others =
        indexes_where(draft.rules.tests.size(), [&](std::size_t test) { return !contains(samples, test); });
    layout.folders = {folder_of(draft, "sample", nullptr, samples)};
    std::vector<const Group*> kept;
    for (std::size_t i = 0; i < layout.groups.size(); ++i) {
        const Group& group = layout.groups[i];
        layout.has_partial_credit = layout.has_partial_credit || (group.may_be_partial && group.points > 0);
        const bool is_required = std::ranges::any_of(
            layout.groups, [&](const Group& other) { return contains(other.required, i); });
        if (group.points == 0 && group.tests == samples && !is_required && layout.groups.size() > 1) continue;
        kept.push_back(&group);
    }
    layout.is_scoring = kept.size() != 1 || layout.has_partial_credit || kept[0]->scoring != Scoring::min ||
                        kept[0]->points != 100 * one_point ||
                        kept[0]->tests.size() != draft.rules.tests.size();
    if (!layout.is_scoring) {
        layout.folders.push_back(folder_of(draft, "secret", kept[0], others.empty() ? samples : others));
        return;
    }
    const Strings names = ordered_names(transformed(kept, &Group::name));
    for (std::size_t i = 0; i < kept.size(); ++i)
        layout.folders.push_back(folder_of(draft, "secret/" + names[i], kept[i], kept[i]->tests));
}

void add_legacy_scoring(Yaml& settings, const Group* group) {
    const std::string points = decimal_text(group != nullptr ? group->points : 0);
    settings["on_reject"] = group != nullptr && group->scoring == Scoring::min ? "break" : "continue";
    settings["grader_flags"] = group == nullptr                 ? "first_error"
                               : group->scoring == Scoring::min ? "first_error min"
                               : group->scoring == Scoring::max ? "first_error accept_if_any_accepted max"
                                                                : "first_error accept_if_any_accepted avg";
    settings["accept_score"] = points;
    settings["range"] = "0 " + points;
}

void add_modern_scoring(Yaml& settings, const Group& group, const Layout& layout) {
    settings["max_score"] = decimal_text(group.points);
    settings["score_aggregation"] = group.scoring == Scoring::sum ? "sum"
                                    : group.may_be_partial        ? "min"
                                                                  : "pass-fail";
    for (const Folder& folder : layout.folders) {
        const auto is_it = [&](std::size_t index) { return &layout.groups[index] == folder.group; };
        if (std::ranges::any_of(group.required, is_it))
            settings["require_pass"].push_back(yaml_string(folder.path));
    }
}

class DataWriter {
public:
    DataWriter(Draft& draft, const Layout& layout, OutputValidator& checker)
        : draft_(draft), layout_(layout), checker_(checker), validators_(draft) {}

    // In the legacy format, those that every test has. DOMjudge reads no others.
    Strings shared_checker_flags() const { return shared_flags_; }

    void write() {
        if (draft_.is_legacy()) find_shared_flags();
        for (const Folder& folder : layout_.folders) write_folder(folder);
        write_program_tests();
        // DOMjudge runs none, and some of its versions refuse a package that has two.
        if (draft_.format != Format::domjudge) validators_.write();
        if (!layout_.is_scoring) return;
        const std::string total = decimal_text(total_of(layout_.groups, &Group::points));
        Yaml settings;
        if (!draft_.is_legacy()) {
            settings["max_score"] = total;
            return draft_.add_yaml("data/secret/test_group.yaml", settings);
        }
        settings["on_reject"] = "continue";
        settings["range"] = "0 " + total;
        settings["grader_flags"] = "first_error ignore_sample";
        draft_.add_yaml("data/testdata.yaml", settings);
        settings["grader_flags"] = "first_error accept_if_any_accepted";
        draft_.add_yaml("data/secret/testdata.yaml", settings);
    }

private:
    using Settings = std::map<std::string, Strings>;

    void find_shared_flags() {
        std::set<Strings> all;
        for (const Folder& folder : layout_.folders) {
            for (const std::size_t test : folder.tests) all.insert(checker_.arguments_for(folder, test));
        }
        if (all.size() == 1) shared_flags_ = *all.begin();
        if (all.size() > 1) draft_.refuse_for_domjudge("tests that are checked in different ways");
    }

    // One of the problem's tests that is checked in the same way, and its folder.
    std::optional<std::pair<const Folder*, std::size_t>> checked_like(const ProgramTest& own) const {
        const auto way = [&](const TestCase& test) {
            const Comparison& rule = draft_.rules.comparison_for(test);
            return std::tuple(test.checker_arguments, test.threshold, rule.ignore_case, rule.exact_spaces,
                              rule.absolute_tolerance, rule.relative_tolerance);
        };
        for (const Folder& folder : layout_.folders) {
            for (const std::size_t test : folder.tests) {
                if (own.borrowed ? test == *own.borrowed : way(draft_.rules.tests[test]) == way(own.test))
                    return std::pair(&folder, test);
            }
        }
        return std::nullopt;
    }

    void write_program_tests() {
        std::map<ProgramTest::Kind, UniqueNames> names;
        for (const ProgramTest& own : draft_.problem.authoring.program_tests) {
            if (draft_.format == Format::domjudge) return;
            if (draft_.is_legacy())
                return draft_.warn(
                    "the format has no tests of validators and checkers, so they are left out");
            const bool is_input = own.kind == ProgramTest::Kind::invalid_input;
            const auto like = checked_like(own);
            const auto has_words = [](const auto& entry) { return !entry.second.empty(); };
            if (is_input ? std::ranges::any_of(own.test.validator_arguments, has_words) : !like) {
                draft_.warn(display_path(is_input ? own.test.input : own.output) +
                            " has arguments of its own, and is left out");
                continue;
            }
            const std::string base =
                fmt::format("data/{}/{}", ProgramTest::folders[static_cast<int>(own.kind)],
                            names[own.kind].take(plain_name(own.test.name)));
            draft_.add(base + ".in",
                       {own.borrowed ? draft_.input(*own.borrowed) : Data::from_file(own.test.input)});
            if (is_input || !like) continue;
            draft_.add(base + ".ans",
                       {own.borrowed ? draft_.answer(*own.borrowed) : Data::from_file(own.test.answer)});
            draft_.add(base + ".out", {Data::from_file(own.output)});
            draft_.add_yaml(
                base + ".yaml",
                differences({{"output_validator_args", checker_.arguments_for(*like->first, like->second)}},
                            {}));
        }
    }

    Settings settings_for(const Folder& folder, std::size_t test) {
        if (draft_.format == Format::domjudge) return {};
        const std::string suffix = draft_.is_legacy() ? "_flags" : "_args";
        return {{"args", draft_.rules.tests[test].solution_arguments},
                {"input_validator" + suffix, validators_.arguments_for(folder, test)},
                {"output_validator" + suffix,
                 shared_flags_.empty() ? checker_.arguments_for(folder, test) : Strings{}}};
    }

    Yaml differences(const Settings& settings, Settings inherited) const {
        Yaml own;
        for (const auto& [key, words] : settings) {
            if (words != inherited[key])
                own[key] = draft_.is_legacy() ? yaml_string(join(words, " ")) : yaml_list(words);
        }
        return own;
    }

    void write_folder(const Folder& folder) {
        if (folder.tests.empty()) return;
        const Settings shared = settings_for(folder, folder.tests.front());
        for (std::size_t i = 0; i < folder.tests.size(); ++i) {
            const std::string base = fmt::format("data/{}/{}", folder.path, folder.names[i]);
            write_test(folder.tests[i], base, folder.group == nullptr);
            const Yaml own = differences(settings_for(folder, folder.tests[i]), shared);
            if (own.size() > 0 && draft_.is_legacy())
                draft_.refuse("arguments that differ between the tests of " + in_quotes(folder.path));
            draft_.add_yaml(base + ".yaml", own);
        }
        Yaml settings = differences(shared, {});
        if (layout_.is_scoring && draft_.is_legacy()) {
            add_legacy_scoring(settings, folder.group);
        } else if (layout_.is_scoring && folder.group != nullptr) {
            add_modern_scoring(settings, *folder.group, layout_);
        }
        draft_.add_yaml("data/" + folder.path + (draft_.is_legacy() ? "/testdata.yaml" : "/test_group.yaml"),
                        settings);
    }

    void write_test(std::size_t test, const std::string& base, bool is_shown) {
        const TestCase& settings = draft_.rules.tests[test];
        const std::string& first = first_places_.try_emplace(draft_.digests(test), base).first->second;
        draft_.add(base + ".in", {draft_.input(test), false, first != base ? first + ".in" : ""});
        draft_.add(base + ".ans", {draft_.answer(test), false, first != base ? first + ".ans" : ""});
        draft_.add_files_of(settings, base);
        if (!is_shown) return;
        const std::map<std::string, Path> stand_ins = sample_stand_ins(draft_.problem, settings);
        if (draft_.rules.interactor() != nullptr && stand_ins.empty()) {
            if (const auto dialogue = sample_dialogue(draft_, test))
                draft_.add_text(base + ".interaction", *dialogue);
        }
        for (const auto& [extension, file] : stand_ins) {
            if (!draft_.is_legacy() || extension == ".interaction") {
                draft_.add(base + extension, {Data::from_file(file)});
            } else {
                draft_.warn("the format has no " + extension +
                            " files, so contestants will see the samples' own");
            }
        }
    }

    Draft& draft_;
    const Layout& layout_;
    OutputValidator& checker_;
    InputValidators validators_;
    Strings shared_flags_;
    std::map<std::pair<Digest, Digest>, std::string> first_places_;
};

// The same whenever this problem is exported, so that a judge can tell an update from a new problem.
std::string uuid_of(const Problem& problem) {
    const std::string hex = Key("uuid").add(problem.name).add(problem.title).digest().hex();
    return fmt::format("{}-{}-8{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                       hex.substr(15, 3), hex.substr(18, 12));
}

Yaml limits_of(const Draft& draft, bool is_adapted) {
    const Rules& rules = draft.rules;
    const auto in_units = [](std::int64_t amount, std::int64_t unit) { return (amount + unit - 1) / unit; };
    Bytes output = rules.limits.output;
    for (std::size_t test = 0; test < rules.tests.size() && !rules.limits.output_is_exact; ++test)
        output = std::max(output, std::min(2 * draft.answer(test).size(), max_test_size));
    Yaml limits;
    limits["memory"] = in_units(rules.limits.memory, mib);
    limits["output"] = in_units(output, mib);
    // The adapter keeps a copy of the output for a while.
    if (is_adapted) limits["validation_output"] = in_units(output, mib) + 8;
    Microseconds checking_time = rules.tool_time_limit;
    for (const Checker& checker : rules.checkers)
        checking_time = std::max(checking_time, checker.time_limit.value_or(0));
    if (checking_time > 60 * second) limits["validation_time"] = in_units(checking_time, second);
    if (rules.max_solution_size < max_source_size) limits["code"] = in_units(rules.max_solution_size, kib);
    if (draft.is_legacy()) return limits;
    if (rules.max_passes > 1) limits["validation_passes"] = rules.max_passes;
    limits["time_limit"] = decimal_text(rules.limits.time);
    if (rules.limits.time % second != 0) limits["time_resolution"] = decimal_text(rules.limits.time);
    // The problem promises no margins around its limit, and a judge refuses a package that misses its own.
    limits["time_multipliers"]["ac_to_time_limit"] = 1;
    limits["time_multipliers"]["time_limit_to_tle"] = 1;
    return limits;
}

Yaml legacy_settings(Draft& draft, const Layout& layout, bool is_custom, const Strings& languages) {
    draft.add_text("domjudge-problem.ini", "timelimit = " + decimal_text(draft.rules.limits.time) + "\n");
    if (draft.format != Format::domjudge)
        draft.warn(
            "only DOMjudge reads the time limit; Kattis infers its own from the accepted solutions, under "
            "which "
            "slow ones may score differently");
    if (!languages.empty())
        draft.warn("only " + join(languages, ", ") + " may be used, which must be set on the judge");
    Yaml settings;
    settings["name"] = yaml_string(title_of(draft.problem));
    if (layout.is_scoring) {
        settings["type"] = "scoring";
        settings["grading"]["show_test_data_groups"] = true;
    }
    if (is_custom)
        settings["validation"] =
            fmt::format("custom{}{}", draft.rules.interactor() != nullptr ? " interactive" : "",
                        layout.has_partial_credit ? " score" : "");
    return settings;
}

Yaml modern_settings(const Draft& draft, const Layout& layout, const Strings& statement_languages,
                     const Strings& languages) {
    Strings types{layout.is_scoring ? "scoring" : "pass-fail"};
    if (draft.rules.interactor() != nullptr) types.emplace_back("interactive");
    if (draft.rules.max_passes > 1) types.emplace_back("multi-pass");
    if (types.size() > 1 && !layout.is_scoring) types.erase(types.begin());
    Yaml settings;
    settings["problem_format_version"] = "2025-09";
    settings["type"] = types.size() == 1 ? Yaml(types.front()) : Yaml(types);
    for (const std::string& language : statement_languages)
        settings["name"][yaml_string(language)] = yaml_string(title_of(draft.problem));
    if (!languages.empty()) settings["languages"] = yaml_list(languages);
    return settings;
}

}  // namespace

void write_kattis(Draft& draft) {
    refuse_foreign_tasks(draft);
    if (!draft.package.refusals.empty()) return;
    Checking checking(draft);
    Layout layout{groups_for(draft, checking)};
    lay_out(draft, layout);
    refuse_foreign_scoring(draft, layout);
    OutputValidator checker(draft, checking, layout);
    DataWriter data(draft, layout, checker);
    data.write();
    checker.write();
    for (const auto& [path, entry] : draft.package.files) {
        if (draft.is_legacy() && glob_matches("output_validators/*/*/*", path))
            draft.refuse_for_domjudge("a checker with files in subfolders");
    }
    if (!draft.package.refusals.empty()) return;
    const Strings languages = write_kattis_solutions(draft, layout);
    const Strings statement_languages = write_kattis_statements(draft);
    add_attachments(draft, "attachments/");
    Yaml settings = draft.is_legacy() ? legacy_settings(draft, layout, checker.is_custom(), languages)
                                      : modern_settings(draft, layout, statement_languages, languages);
    if (const Strings flags = data.shared_checker_flags(); !flags.empty())
        settings["validator_flags"] = yaml_string(join(flags, " "));
    settings["uuid"] = uuid_of(draft.problem);
    settings["limits"] = limits_of(draft, checker.is_adapted());
    draft.add_yaml("problem.yaml", settings);
}

}  // namespace grader::exporting
