#include "classwork/receipts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "classwork/name_pattern.hpp"
#include "formats/syntax/node.hpp"

namespace grader::classwork {
namespace {

constexpr Bytes max_index_size = 256 * mib;

std::string first_line_of_receipt(const Path& file, const std::string& encoding) {
    if (is_link(file) || why_unreadable(file, mib)) return "";
    return composed(first_line(decode_text(read_file(file), encoding).text));
}

// A title and a login may both have underscores. The title is what all the names start with.
void name_blackboard_students(std::vector<Upload>& uploads, const std::string& encoding) {
    std::map<std::string, Captures> receipts;
    std::set<std::string> keys;
    std::set<std::string> with_files;
    for (const Upload& upload : uploads) {
        if (upload.platform != Platform::blackboard) continue;
        keys.insert(upload.student);
        if (!upload.file.empty()) with_files.insert(upload.student);
        const std::string line = upload.file.empty() ? first_line_of_receipt(upload.path, encoding) : "";
        const std::size_t bracket = line.rfind(" (");
        const auto found = match_name("*: {student}", line.substr(0, bracket));
        if (!found || bracket == std::string::npos || !line.ends_with(')')) continue;
        const std::string login = line.substr(bracket + 2, line.size() - bracket - 3);
        if (upload.student.ends_with("_" + login)) (receipts[upload.student] = *found)["id"] = login;
    }
    if (keys.empty()) return;
    std::string title = *keys.begin();
    while (!title.empty() && !(title.ends_with('_') && keys.rbegin()->starts_with(title))) title.pop_back();
    // Without a file, the receipt may hold work that was typed in.
    std::erase_if(uploads, [&](const Upload& one) {
        return one.platform == Platform::blackboard && one.file.empty() && with_files.contains(one.student);
    });
    for (Upload& upload : uploads) {
        if (upload.platform != Platform::blackboard) continue;
        if (upload.file.empty()) upload.file = "receipt.txt";
        const auto receipt = receipts.find(upload.student);
        upload.id = receipt != receipts.end() ? receipt->second["id"] : upload.student.substr(title.size());
        upload.student = receipt != receipts.end() ? receipt->second["student"] : upload.id;
        upload.accounts = {upload.id};
    }
}

// The autograder's results and the earlier attempts make the file far too large for the YAML library.
formats::Node read_gradescope_index(const Path& file, const Path& scratch, Diagnostics& errors) {
    std::string kept;
    std::optional<std::size_t> dropped_depth;
    for (const std::string& line :
         split_lines(formats::read_settings_text(file, errors, max_index_size).value_or(""))) {
        const std::size_t depth = line.find_first_not_of(' ');
        if (dropped_depth && (depth > *dropped_depth || (depth == *dropped_depth && line[depth] != ':')))
            continue;
        const bool is_dropped = trim(line).starts_with(":results:") || trim(line).starts_with(":history:");
        dropped_depth = is_dropped ? std::optional(depth) : std::nullopt;
        if (!is_dropped) kept += line + "\n";
    }
    make_folders(scratch);
    write_file(scratch / gradescope_index, kept);
    Diagnostics mistakes;
    formats::Node index = formats::read_yaml(scratch / gradescope_index, mistakes, mistakes);
    for (const Diagnostic& mistake : mistakes) errors.push_back({{gradescope_index}, mistake.message});
    return index;
}

std::vector<Upload> for_each_submitter(const Upload& upload, const formats::Node& entry) {
    std::vector<Upload> shared;
    for (const formats::Node& person : entry[":submitters"].items) {
        Upload& own = shared.emplace_back(upload);
        own.time = parse_moment(entry[":created_at"].text);
        own.accounts = {person[":email"].text, person[":sid"].text};
        std::erase(own.accounts, "");
        if (!own.accounts.empty()) own.id = own.accounts.back();
        if (!person[":name"].text.empty()) own.student = composed(person[":name"].text);
    }
    return shared.empty() ? std::vector{upload} : shared;
}

// The team red_1 with the id 501 and the student red with the id 1 start their files' names alike. The
// other names of the export tell which is meant.
void settle_canvas_names(std::vector<Upload>& uploads, FileNameDecoder& names) {
    std::map<std::string, std::set<std::string>> students_by_id;
    std::map<Upload*, Upload> other_readings;
    bool has_short_ids = false;
    const auto is_short = [](const Upload& upload) { return upload.id.size() <= 2; };
    for (Upload& upload : uploads) {
        if (upload.platform != Platform::canvas) continue;
        students_by_id[upload.id].insert(upload.student);
        const auto other = known_uploads_in(upload.path, names, upload.student.size() + 1);
        if (!other.empty() && other.front().student == upload.student + "_" + upload.id) {
            other_readings[&upload] = other.front();
        } else {
            has_short_ids = has_short_ids || is_short(upload);
        }
    }
    for (const auto& [upload, other] : other_readings) {
        const bool is_unlike_others =
            is_short(*upload) && !is_short(other) && !has_short_ids && students_by_id.size() > 1;
        if (students_by_id[upload->id].size() > 1 || is_unlike_others) *upload = other;
    }
}

}  // namespace

void apply_receipts(std::vector<Upload>& uploads, const Path& scratch, FileNameDecoder& names,
                    Diagnostics& errors) {
    name_blackboard_students(uploads, names.encoding);
    settle_canvas_names(uploads, names);
    std::map<Path, formats::Node> indexes;
    for (Upload& upload : std::exchange(uploads, {})) {
        const Path folder = upload.path.parent_path();
        if (upload.platform == Platform::sakai && upload.file.empty()) {
            upload.time = parse_moment(first_line_of_receipt(folder / "timestamp.txt", names.encoding));
            // Older releases leave out that it is UTC.
            if (upload.time) upload.time->offset = upload.time->offset.value_or(0);
        }
        if (upload.platform != Platform::gradescope) {
            uploads.push_back(upload);
            continue;
        }
        if (!indexes.contains(folder))
            indexes[folder] = read_gradescope_index(folder / gradescope_index, scratch, errors);
        append(uploads, for_each_submitter(upload, indexes[folder][upload.path.filename().native()]));
    }
}

}  // namespace grader::classwork
