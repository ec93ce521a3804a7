// The statement, and the other files that are meant for contestants.
#pragma once

#include "export/draft.hpp"
#include "model/statement_files.hpp"

namespace grader::exporting {

// Every file of the statement as it is, under the name by which the main one refers to it.
std::map<std::string, Path> statement_files(const Problem& problem);

// The same with the placeholders of Markdown filled in.
Data text_for_contestants(Draft& draft, const Path& file);

struct PdfStatement {
    std::string language;
    Data data;
};

// At most one for each language, in the order of the statements: the problem's own, or else one that is
// printed from its Markdown.
std::vector<PdfStatement> pdf_statements(Draft& draft, std::size_t enough = SIZE_MAX);

// Fills in the statements that write_samples() has copied, and adds their PDFs and the dialogues.
void complete_handout(Draft& draft);

// Nothing after a warning.
std::optional<std::string> sample_dialogue(Draft& draft, std::size_t test);

// Returns the codes of their languages.
Strings write_kattis_statements(Draft& draft);

// If the statement names a solution that fails, it is likely to be an editorial too.
void warn_of_editorial(Draft& draft);

// `folder` is empty or ends with a slash.
void add_attachments(Draft& draft, const std::string& folder);

}  // namespace grader::exporting
