// Called as: validate SPEC < INPUT. Exits with 0 if the input is valid, and with 1 if it is not.
int main(int argc, char** argv) {
    if (argc != 2) return 3;
    grader::Diagnostics mistakes;
    const auto spec = grader::spec::parse(read_all(std::fopen(argv[1], "rb")), {argv[1]}, mistakes);
    for (const grader::Diagnostic& mistake : mistakes)
        std::fprintf(stderr, "%s:%d: %s\n", argv[1], mistake.place.line, mistake.message.c_str());
    if (!spec) return 3;
    const std::string input = read_all(stdin);
    const auto violation = grader::spec::InputReader(spec->description(), input).read();
    if (!violation) return 0;
    std::fprintf(stderr, "line %lld, column %lld: %s\n", static_cast<long long>(violation->line),
                 static_cast<long long>(violation->column), violation->rule.c_str());
    return 1;
}
