// task.yaml, the tests and the statement of a CMS task.
#include "export/cms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/printable.hpp"
#include "export/statements.hpp"

namespace grader::exporting {
namespace {

void refuse_beyond_cms(Draft& draft) {
    const Rules& rules = draft.rules;
    if (rules.max_passes > 1) draft.refuse("several passes");
    if (!rules.overlays.empty()) draft.refuse("files that are copied over every solution (include/)");
    for (std::size_t test = 0; test < rules.tests.size(); ++test) {
        if (!rules.tests[test].solution_arguments.empty()) draft.refuse("arguments for the solution");
        if (!rules.tests[test].files_folder.empty()) draft.refuse("files that come with a test");
        if (std::holds_alternative<Interactive>(rules.task) && rules.checkers.empty() &&
            !is_blank(draft.answer(test)))
            draft.refuse("an interactor that is given an answer file");
    }
    if (!rules.allowed_languages.empty())
        draft.warn("only " + join(rules.allowed_languages, ", ") +
                   " may be used, which must be set for the contest");
}

// CMS adds up only whole groups, so each test of a subtask that sums becomes one.
std::vector<Group> without_sums(Draft& draft, const std::vector<Group>& groups) {
    std::vector<Group> split;
    for (const Group& group : groups) {
        if (group.scoring != Scoring::sum) {
            split.push_back(group);
            continue;
        }
        if (draft.problem.best_per_subtask && !draft.rules.is_output_only())
            draft.refuse("keeping the best score of subtask " + in_quotes(group.name) +
                         ", which sums its tests");
        draft.warn("subtask " + in_quotes(group.name) + " sums its tests, so each becomes a subtask");
        const auto points_before = [&](std::size_t count) {
            return std::llround(static_cast<long double>(group.points) * count / group.tests.size());
        };
        for (std::size_t i = 0; i < group.tests.size(); ++i) {
            Group& part = split.emplace_back(Group{group.subtask, group.name});
            part.points = points_before(i + 1) - points_before(i);
            part.tests = {group.tests[i]};
        }
    }
    return split;
}

std::string score_type_of(Draft& draft, const Checking& checking, const std::vector<Group>& groups) {
    const std::vector<TestCase>& tests = draft.rules.tests;
    const Stage& first = checking.stages().front();
    bool has_thresholds = first.checker != nullptr && first.checker->protocol == Protocol::cms;
    bool has_product = false;
    bool has_minimum = false;
    for (const Group& group : groups) {
        if (group.scoring == Scoring::max)
            draft.refuse("scoring subtask " + in_quotes(group.name) + " by max");
        has_product = has_product || group.scoring == Scoring::product;
        has_minimum = has_minimum || (group.scoring == Scoring::min && group.may_be_partial &&
                                      group.tests.size() > 1 && group.points > 0);
        for (const std::size_t test : group.tests)
            has_thresholds = has_thresholds && tests[test].threshold &&
                             tests[test].threshold == tests[group.tests[0]].threshold;
    }
    if (has_product && has_minimum)
        draft.refuse(std::string("subtasks scored by min beside others scored by product") +
                     partial_credit_advice);
    return has_thresholds ? "GroupThreshold" : has_product ? "GroupMul" : "GroupMin";
}

// Groups that follow each other are given by their sizes, and others by the names of their tests.
Yaml score_parameters(const Draft& draft, const std::vector<Group>& groups, bool has_thresholds) {
    std::size_t next = 0;
    // CMS counts tests in the order of their names, in which 1000 comes before 101.
    bool are_consecutive = draft.rules.tests.size() <= 1000;
    for (const Group& group : groups) {
        for (const std::size_t test : group.tests) are_consecutive = are_consecutive && test == next++;
    }
    Yaml rows;
    for (const Group& group : groups) {
        const auto names =
            transformed(group.tests, [](std::size_t test) { return fmt::format("{:03}", test); });
        const double threshold = draft.rules.tests[group.tests.front()].threshold.value_or(0);
        Yaml row(Strings{decimal_text(group.points)});
        row.push_back(are_consecutive ? Yaml(names.size()) : yaml_string("^(" + join(names, "|") + ")$"));
        if (has_thresholds) row.push_back(fmt::format("{:#}", threshold));
        set_comment(row, printable(group.name));
        rows.push_back(row);
    }
    return rows;
}

int score_precision(Draft& draft, const std::vector<Group>& groups) {
    const int exact = std::min(decimals_of(groups), max_decimals);
    const std::optional<Rounding>& rounding = draft.rules.rounding;
    if (!rounding) return exact;
    if (rounding->mode != Rounding::Mode::half_even && rounding->decimals < exact)
        draft.refuse(fmt::format("rounding scores {}; it rounds half-even",
                                 rounding_mode_names[static_cast<int>(rounding->mode)]));
    return rounding->decimals;
}

void add_task_type(Draft& draft, Yaml& settings) {
    const Task& task = draft.rules.task;
    const auto* batch = std::get_if<Batch>(&task);
    const auto* communication = std::get_if<Communication>(&task);
    settings["infile"] = yaml_string(batch != nullptr ? batch->input_file : "");
    settings["outfile"] = yaml_string(batch != nullptr ? batch->output_file : "");
    if (draft.rules.is_output_only()) settings["output_only"] = true;
    if (std::holds_alternative<TwoSteps>(task)) draft.refuse("a task in two steps");
    if (draft.rules.interactor() == nullptr) return;
    if (communication != nullptr && communication->always_gets_index && communication->processes == 1)
        draft.warn("CMS gives a solution no index when there is only one copy of it");
    settings["num_processes"] = communication != nullptr ? communication->processes : 1;
    settings["user_io"] = communication != nullptr && communication->uses_fifos ? "fifo_io" : "std_io";
}

// A line that names the way of checking goes into the file that only the checker or the manager reads.
void write_cms_tests(Draft& draft, const Strings& ways) {
    const auto marked = [&](const Data& data, std::size_t test, bool is_private) {
        return ways.empty() || !is_private ? data : Data::of(ways[test] + data.text());
    };
    const bool has_manager = draft.rules.interactor() != nullptr;
    for (std::size_t test = 0; test < draft.rules.tests.size(); ++test) {
        draft.add(fmt::format("input/input{}.txt", test), {marked(draft.input(test), test, has_manager)});
        draft.add(fmt::format("output/output{}.txt", test), {marked(draft.answer(test), test, !has_manager)});
    }
}

void attach_cms_samples(Draft& draft, const std::string& name) {
    std::size_t samples = 0;
    for (const std::size_t test : draft.samples()) {
        if (!sample_stand_ins(draft.problem, draft.rules.tests[test]).empty()) continue;
        // The problem's own attachments come first.
        draft.package.files.emplace(fmt::format("att/{}.input{}.txt", name, samples),
                                    Entry{draft.input(test)});
        if (!draft.rules.is_checked_while_running())
            draft.package.files.emplace(fmt::format("att/{}.output{}.txt", name, samples),
                                        Entry{draft.answer(test)});
        ++samples;
    }
}

// Beside any PDF that is called after its language, CMS passes over statement.pdf. Returns the code of the
// primary language.
std::string write_cms_statement(Draft& draft) {
    const std::vector<Path>& all = draft.problem.authoring.statements;
    for (const auto& [name, file] : statement_files(draft.problem)) {
        if (lowercase_extension(file) != ".pdf" || !is_translation(file, all.front()))
            draft.add("statement/" + (file == all.front() ? "statement" + lowercase_extension(file) : name),
                      {text_for_contestants(draft, file)});
    }
    const std::vector<PdfStatement> pdfs = pdf_statements(draft);
    if (pdfs.empty()) {
        draft.warn(
            "CMS takes a statement only as PDF: add statement/statement.pdf, or import with --no-statement");
        return all.empty() ? "en" : statement_language(all.front());
    }
    const auto named = [](const PdfStatement& pdf) {
        return find_by(spoken_languages(), &SpokenLanguage::code, pdf.language.substr(0, 2));
    };
    if (pdfs.size() == 1) {
        draft.add("statement/statement.pdf", {pdfs.front().data});
        return pdfs.front().language;
    }
    Strings codes;
    for (const PdfStatement& pdf : pdfs) {
        const SpokenLanguage other{"other", "other"};
        const SpokenLanguage& language =
            named(pdf) != nullptr && !contains(codes, named(pdf)->code) ? *named(pdf) : other;
        if (contains(codes, language.code)) {
            draft.warn("CMS has no name for the language " + pdf.language +
                       ", so that statement is left out");
            continue;
        }
        draft.add("statement/" + language.name + ".pdf", {pdf.data});
        codes.push_back(language.code);
    }
    return codes.front();
}

}  // namespace

std::string cms_task_name(const std::string& name) {
    const std::string plain = replace_all(plain_name(name), "-", "_");
    return is_digit(plain.front()) ? "task" + plain : plain;
}

void write_cms(Draft& draft) {
    refuse_beyond_cms(draft);
    const std::string name = cms_task_name(draft.problem.name);
    Yaml settings;
    settings["name"] = yaml_string(name);
    settings["title"] = yaml_string(title_of(draft.problem));
    add_task_type(draft, settings);
    Checking checking(draft);
    std::vector<Group> groups = groups_for(draft, checking);
    settings["score_precision"] = score_precision(draft, groups);
    const std::size_t count = draft.rules.tests.size();
    const bool has_thresholds = std::ranges::any_of(
        draft.rules.tests, [](const TestCase& test) { return test.threshold.has_value(); });
    const bool is_sum = groups.size() == 1 && groups[0].scoring == Scoring::sum &&
                        groups[0].tests.size() == count && !has_thresholds && !draft.rules.is_output_only();
    if (!is_sum) groups = without_sums(draft, groups);
    const std::string type = is_sum ? "Sum" : score_type_of(draft, checking, groups);
    settings["score_type"] = type;
    settings["score_type_parameters"] =
        is_sum ? Yaml(fmt::format("{:.15f}", to_double(groups[0].points) / static_cast<double>(count)))
               : score_parameters(draft, groups, type == "GroupThreshold");
    write_cms_solutions(draft, name, groups);
    if (!draft.package.refusals.empty()) return;
    write_cms_tests(draft, write_cms_checker(draft, checking, type == "GroupThreshold"));
    // The loader lists sol/ for a task with a manager, and a package has no empty folders.
    if (draft.rules.interactor() != nullptr &&
        std::ranges::none_of(draft.package.files,
                             [](const auto& file) { return file.first.starts_with("sol/"); }))
        draft.add_text("sol/.keep", "");
    add_attachments(draft, "att/");
    attach_cms_samples(draft, name);
    if (can_validate(draft.problem))
        draft.warn("CMS runs no validators, so they are left out; every test has passed them");
    settings["score_mode"] =
        draft.problem.best_per_subtask || draft.rules.is_output_only() ? "max_subtask" : "max";
    settings["n_input"] = count;
    settings["time_limit"] = decimal_text(draft.rules.limits.time);
    settings["memory_limit"] = (draft.rules.limits.memory + mib - 1) / mib;
    settings["primary_language"] = yaml_string(write_cms_statement(draft));
    settings["token_mode"] = "disabled";
    settings["public_testcases"] = "all";
    draft.add_yaml("task.yaml", settings);
}

}  // namespace grader::exporting
