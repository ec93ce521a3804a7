// Gives this thread a UTF-8 locale while it lives. In any other, libarchive gives no name at all for one that
// the locale cannot spell, and does not mark the names that it writes as UTF-8.
#pragma once

#include <clocale>

namespace grader {

class Utf8Locale {
public:
    Utf8Locale() : locale_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(::uselocale(locale_)) {}
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        ::uselocale(before_);
        if (locale_ != nullptr) ::freelocale(locale_);
    }

private:
    locale_t locale_;
    locale_t before_;
};

}  // namespace grader
