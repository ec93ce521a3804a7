// The statement, and the other files that are meant for contestants.
#pragma once

#include "export/draft.hpp"

namespace grader::exporting {

// Every file of the statement as it is, under the name by which the main one refers to it.
std::map<std::string, Path> statement_files(const Problem& problem);

// "de" for problem.de.md or german.pdf; "en" if the name does not say.
std::string statement_language(const Path& file);

// Whether the file is the main statement in some language or format, and not a picture or the like.
bool is_translation(const Path& file, const Path& main);

// Returns the codes of their languages.
Strings write_kattis_statements(Draft& draft);

// If the statement names a solution that fails, it is likely to be an editorial too.
void warn_of_editorial(Draft& draft);

// `folder` is empty or ends with a slash.
void add_attachments(Draft& draft, const std::string& folder);

// What a Kattis package shows in place of a sample's own files, by extension.
std::map<std::string, Path> sample_stand_ins(const Problem& problem, const TestCase& test);

}  // namespace grader::exporting
