// Called as: compare INPUT OUTPUT ANSWER MODE [FLAG...]. Exits with 0 to accept, and with 1 to reject.
int main(int argc, char** argv) {
    using Mode = grader::Comparison::Mode;
    if (argc < 5) return 3;
    grader::Comparison rule;
    for (int i = 4; i < argc; ++i) {
        const std::string_view word = argv[i];
        for (int mode = 0; const char* name : grader::Comparison::mode_names) {
            if (word == name) rule.mode = static_cast<Mode>(mode);
            ++mode;
        }
        if (word == "ignore-case") rule.ignore_case = true;
        if (word == "exact-spaces") rule.exact_spaces = true;
        if (word == "exact-integers") rule.exact_integers = true;
        if (word == "keep-byte-order-mark") rule.keeps_byte_order_mark = true;
        if (word.starts_with("absolute=")) rule.absolute_tolerance = grader::parse_decimal(word.substr(9));
        if (word.starts_with("relative=")) rule.relative_tolerance = grader::parse_decimal(word.substr(9));
    }
    const std::string output = read_all(std::fopen(argv[2], "rb"));
    const auto difference = grader::builtin::compare(read_all(std::fopen(argv[3], "rb")), output, rule);
    if (!difference) return 0;
    std::fprintf(stderr, "line %td differs from the answer\n",
                 std::count(output.begin(), output.begin() + difference->found, '\n') + 1);
    return 1;
}
