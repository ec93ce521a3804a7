// What the JSON reports of all commands share.
#pragma once

#include <nlohmann/json.hpp>

#include "base/printable.hpp"
#include "model/report.hpp"

namespace grader::report::json_values {

using Json = nlohmann::ordered_json;

// JSON can hold any valid text as it is. Other bytes are escaped as on the screen.
inline std::string text(const std::string& bytes) {
    return is_utf8(bytes) ? bytes : printable_lines(bytes);
}

inline Json points(Points value) {
    return value % one_point == 0 ? Json(value / one_point) : Json(to_double(value));
}

inline double milliseconds(Microseconds time) {
    return static_cast<double>(time) / millisecond;
}

inline Json texts(const Strings& items) {
    Json list = Json::array();
    for (const std::string& item : items) list.push_back(text(item));
    return list;
}

inline Json diagnosis_json(const Diagnosis& diagnosis) {
    return {{"cause", text(diagnosis.cause)},
            {"file", text(diagnosis.place.file)},
            {"line", diagnosis.place.line},
            {"source", text(diagnosis.source_line)}};
}

inline Json diagnostic_json(const Diagnostic& error) {
    return {{"file", text(error.place.file)},
            {"line", error.place.line},
            {"column", error.place.column},
            {"message", text(error.message)},
            {"detail", text(error.detail)}};
}

inline Json errors_json(const Diagnostics& errors) {
    Json list = Json::array();
    for (const Diagnostic& error : errors) list.push_back(diagnostic_json(error));
    return list;
}

// ASCII only, so that no control character reaches a terminal that the report is printed on.
inline std::string dump(const Json& json) {
    return json.dump(1, '\t', true) + "\n";
}

}  // namespace grader::report::json_values
