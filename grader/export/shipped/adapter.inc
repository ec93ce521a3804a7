// Stands between a judge and checkers that speak another protocol. It is valid both as C and as C++.
// The macros above say which judge calls it, which programs it runs, and in which ways tests are checked.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#if defined(__cplusplus) && ADAPTER_IS_MANAGER
#include <iostream>
#endif

enum adapter_host { ADAPTER_FOR_KATTIS, ADAPTER_FOR_CMS_CHECKER, ADAPTER_FOR_CMS_MANAGER };

// A comparison is called like a testlib checker, but on the output just as it was written.
enum adapter_protocol { ADAPTER_TESTLIB, ADAPTER_KATTIS, ADAPTER_CMS, ADAPTER_COMPARISON };

// What becomes of a score that a program gives.
enum adapter_scores {
    ADAPTER_ALL_OR_NOTHING,  // part of the maximum is a judge error
    ADAPTER_IGNORED,
    ADAPTER_FORBIDDEN,
    ADAPTER_BOUNDED,    // more than the maximum is a judge error
    ADAPTER_CAPPED,     // more than the maximum counts as the maximum
    ADAPTER_UNBOUNDED,  // more than the maximum counts
    ADAPTER_THRESHOLD,  // it is a cost, and passes if it is above 0 and at most the maximum
};

struct adapter_stage {
    enum adapter_protocol protocol;
    int is_interactor;
    double max_score;
    const char* command;  // for sh; null for the main() that is linked with this file
};

// The judge picks one by passing its name. Negative numbers stand for "none".
struct adapter_way {
    const char* name;
    enum adapter_scores scores;
    double max_score;      // in place of the stage's
    double default_score;  // of an output that is accepted without a score
    double points;         // written to score.txt for the full credit
    int only_stage;
    const char* arguments[ADAPTER_MOST_ARGUMENTS + 1];
};

static const enum adapter_host adapter_host = ADAPTER_HOST;
static const struct adapter_stage adapter_stages[] = {ADAPTER_STAGES};
static const struct adapter_way adapter_ways[] = {ADAPTER_WAYS};

static const struct adapter_way* adapter_way = adapter_ways;
static const char *adapter_self, *adapter_input, *adapter_answer;
static char* adapter_folder;  // for working files, and the feedback of a Kattis checker
static char* adapter_output;
static size_t adapter_output_size;
static char adapter_errors[1 << 20];  // the end of what the last program wrote to standard error
static const char* adapter_message = "";

static char* adapter_path(const char* name) {
    char* path;
    if (adapter_folder == NULL) return strdup("/dev/null");
    if (asprintf(&path, "%s/%s", adapter_folder, name) < 0) abort();
    return path;
}

// A negative credit rejects.
static void adapter_exit(double credit, const char* failure) {
    if (adapter_folder != NULL) unlink(adapter_path("adapter-output"));
    if (adapter_folder != NULL) unlink(adapter_path("adapter-test"));
    if (adapter_folder != NULL && adapter_host != ADAPTER_FOR_KATTIS) rmdir(adapter_folder);
    if (adapter_host == ADAPTER_FOR_KATTIS) {
        FILE* file = fopen(adapter_path("judgemessage.txt"), "a");
        if (file != NULL) fprintf(file, "%s%s%s", failure ? failure : "", failure ? "\n" : "", adapter_message);
        if (!failure && credit >= 0 && (adapter_way->points >= 0 || credit < 1)) {
            const int is_absolute = adapter_way->points >= 0;
            file = fopen(adapter_path(is_absolute ? "score.txt" : "score_multiplier.txt"), "w");
            if (file == NULL) abort();
            fprintf(file, "%.15g\n", is_absolute ? credit * adapter_way->points : credit);
        }
    } else if (!failure) {
        // Contestants see the first line, and a checker's own message may give the answer away.
        printf("%.15g\n", credit > 0 ? credit : 0);
        fprintf(stderr, "translate:%s\n", credit >= 1 ? "success" : credit > 0 ? "partial" : "wrong");
        // CMS fails on control characters, and on much else beyond ASCII.
        if (*adapter_message != '\0') fputs("ADMIN_MESSAGE: ", stderr);
        for (const char* at = adapter_message; *at != '\0' && *at != '\n' && at < adapter_message + 1000; ++at)
            fprintf(stderr, *at >= ' ' && *at <= '~' ? "%c" : "\\x%02x", (unsigned char)*at);
        if (*adapter_message != '\0') fputs("\n", stderr);
    }
    if (failure) fprintf(stderr, "%s\n%s", failure, adapter_message);
    if (fflush(NULL) != 0 || failure) _exit(1);
    _exit(adapter_host != ADAPTER_FOR_KATTIS ? 0 : credit >= 0 ? 42 : 43);
}

static void adapter_fail(const char* cause) {
    adapter_exit(0, cause);
}

// With room for two more bytes.
static char* adapter_read(FILE* file, size_t* size) {
    char* text = NULL;
    for (*size = 0; text == NULL || !feof(file);) {
        const size_t room = *size + 4096;
        if ((text = (char*)realloc(text, *size + room + 2)) == NULL) adapter_fail("out of memory");
        *size += fread(text + *size, 1, room, file);
        if (ferror(file)) adapter_fail("cannot read a file");
    }
    text[*size] = '\0';
    return text;
}

static void adapter_write(const char* name, const char* text, size_t size) {
    FILE* file = adapter_folder != NULL ? fopen(adapter_path(name), "wb") : NULL;
    if (file == NULL || fwrite(text, 1, size, file) != size || fclose(file) != 0)
        adapter_fail("cannot write a working file");
}

// Reads a working file and removes it. Null if there is none.
static char* adapter_take(const char* name, size_t* size) {
    FILE* file = adapter_folder != NULL ? fopen(adapter_path(name), "rb") : NULL;
    if (file != NULL) unlink(adapter_path(name));
    return file != NULL ? adapter_read(file, size) : NULL;
}

// No byte order mark, and LF after every line.
static void adapter_clean_output(void) {
    char* const text = adapter_output;
    const size_t size = adapter_output_size;
    const int cr_ends_lines = memchr(text, '\n', size) == NULL;
    size_t kept = 0;
    for (size_t i = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < size; ++i) {
        if (text[i] == '\r' && (i + 1 == size || text[i + 1] == '\n' || cr_ends_lines)) {
            if (text[i + 1] != '\n') text[kept++] = '\n';
        } else {
            text[kept++] = text[i];
        }
    }
    if (kept > 0 && text[kept - 1] != '\n') text[kept++] = '\n';
    text[adapter_output_size = kept] = '\0';
}

static void adapter_redirect(int fd, const char* path, int flags) {
    const int opened = open(path, flags, 0666);
    if (opened < 0 || dup2(opened, fd) < 0) abort();
    close(opened);
}

static void adapter_become(const struct adapter_stage* stage, const int* solution) {
    const char* words[ADAPTER_MOST_ARGUMENTS + 8] = {"sh", "-c", stage->command, adapter_self, adapter_input};
    const int is_kattis = stage->protocol == ADAPTER_KATTIS;
    const int answer_is_second = is_kattis || stage->protocol == ADAPTER_CMS;
    const char* const output = adapter_path("adapter-output");
    words[5] = answer_is_second ? adapter_answer : output;
    words[6] = is_kattis ? adapter_path("") : answer_is_second ? output : adapter_answer;
    memcpy(words + 7, adapter_way->arguments, sizeof adapter_way->arguments);
    if (!stage->is_interactor) {
        adapter_redirect(0, is_kattis ? output : "/dev/null", O_RDONLY);
        if (stage->protocol == ADAPTER_CMS) adapter_redirect(1, adapter_path("adapter-score"), O_WRONLY | O_CREAT);
        if (stage->protocol != ADAPTER_CMS) adapter_redirect(1, "/dev/null", O_WRONLY);
    } else if (dup2(solution[0], 0) < 0 || dup2(solution[1], 1) < 0) {
        abort();
    }
    if (stage->command != NULL) {
        execv("/bin/sh", (char**)words);
    } else if (setenv("ADAPTER_HAS_RUN", "1", 1) == 0) {
        execv("/proc/self/exe", (char**)words + 3);
        execv(adapter_self, (char**)words + 3);
    }
    abort();
}

// CMS may allow a manager only one process. The interactor then takes this one's place, and hands it back
// when it ends. The environment and these descriptors carry what must last.
enum { ADAPTER_KEPT_OUTPUT = 100, ADAPTER_KEPT_ERRORS };

static void adapter_set_number(const char* name, long number) {
    char text[32];
    snprintf(text, sizeof text, "%ld", number);
    if (setenv(name, text, 1) != 0) abort();
}

static void adapter_make_way(const struct adapter_stage* stage, const int* solution) {
    char own[4096] = "";
    if (adapter_folder == NULL) adapter_fail("cannot write a working file");
    if (setenv("ADAPTER_RETURNS_TO", readlink("/proc/self/exe", own, sizeof own - 1) > 0 ? own : adapter_self, 1) != 0 ||
        setenv("ADAPTER_FOLDER", adapter_folder, 1) != 0 || dup2(1, ADAPTER_KEPT_OUTPUT) < 0 || dup2(2, ADAPTER_KEPT_ERRORS) < 0)
        adapter_fail("cannot start the interactor");
    adapter_set_number("ADAPTER_WAY", adapter_way - adapter_ways);
    adapter_redirect(2, adapter_path("adapter-errors"), O_WRONLY | O_CREAT);
    adapter_become(stage, solution);
}

static void adapter_hand_back(int status, void* path) {
#if defined(__cplusplus) && ADAPTER_IS_MANAGER
    std::cout.flush();
#endif
    fflush(NULL);
    adapter_set_number("ADAPTER_STATUS", status & 255);
    execl((const char*)path, "manager", (const char*)NULL);
    abort();
}

static int adapter_take_back(void) {
    size_t size = 0;
    if (dup2(ADAPTER_KEPT_OUTPUT, 1) < 0 || dup2(ADAPTER_KEPT_ERRORS, 2) < 0) abort();
    const char* const errors = adapter_take("adapter-errors", &size);
    for (size_t i = size < sizeof adapter_errors ? 0 : size - sizeof adapter_errors + 1, kept = 0; i < size; ++i)
        adapter_errors[kept++] = errors[i] != '\0' ? errors[i] : ' ';
    adapter_message = adapter_errors;
    return atoi(getenv("ADAPTER_STATUS"));
}

// Returns its exit status. `solution` has the descriptors from and to the solution.
static int adapter_run(const struct adapter_stage* stage, int* solution) {
    if (getenv("ADAPTER_STATUS") != NULL) return adapter_take_back();
    int errors[2];
    const pid_t child = pipe2(errors, O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0 && ADAPTER_IS_MANAGER) adapter_make_way(stage, solution);
    if (child < 0) adapter_fail("cannot start the checker");
    if (child == 0 && dup2(errors[1], 2) >= 0) adapter_become(stage, solution);
    if (child == 0) abort();
    close(errors[1]);
    char its_output[64];
    snprintf(its_output, sizeof its_output, "/proc/%d/fd/1", (int)child);
    struct pollfd watched = {errors[0], POLLIN, 0};
    struct stat own, its;
    size_t size = 0;
    for (ssize_t count = 1; count > 0;) {
        if (poll(&watched, 1, 20) > 0) {
            const size_t half = sizeof adapter_errors / 2;
            if (size > half + half / 2) memmove(adapter_errors, adapter_errors + half, size -= half);
            count = read(errors[0], adapter_errors + size, half / 4);
            for (ssize_t i = 0; i < count; ++i, ++size) {
                if (adapter_errors[size] == '\0') adapter_errors[size] = ' ';
            }
        } else if (stage->is_interactor && fstat(solution[1], &own) == 0 &&
                   (stat(its_output, &its) != 0 || its.st_ino != own.st_ino)) {
            // The pipe is held open so that a rejection reaches the judge before the solution can crash. But
            // this interactor has closed it, and the solution may be waiting for the end of its input.
            close(solution[1]);
            solution[1] = -1;
        }
    }
    adapter_errors[size] = '\0';
    adapter_message = adapter_errors;
    int status = 0;
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status)) adapter_fail("the checker was killed");
    return WEXITSTATUS(status);
}

static int adapter_output_has(const char* text) {
    return adapter_output != NULL && memmem(adapter_output, adapter_output_size, text, strlen(text)) != NULL;
}

static int adapter_errors_have_any(const char* const* signs) {
    for (; *signs != NULL; ++signs) {
        if (strstr(adapter_errors, *signs) != NULL && !adapter_output_has(*signs)) return 1;
    }
    return 0;
}

static double adapter_maximum(const struct adapter_stage* stage) {
    return adapter_way->max_score >= 0 ? adapter_way->max_score : stage->max_score;
}

static double adapter_credit(const char* text, double most) {
    char* end;
    const double score = strtod(text, &end);
    const enum adapter_scores scores = adapter_way->scores;
    if (end == text || strchr(") \t\r\n", *end) == NULL || !(score >= 0 && score < 1e300))
        adapter_fail("the checker's score is not a number");
    if (scores == ADAPTER_FORBIDDEN) adapter_fail("the checker gave a score to a test that can only pass or fail");
    if (scores == ADAPTER_THRESHOLD) return score > 0 && score <= adapter_way->max_score ? 1 : 0;
    const double credit = most > 0 ? score / most : 1;
    if (credit > 1 + 1e-12 && scores == ADAPTER_UNBOUNDED) return credit;
    if (credit > 1 + 1e-12 && scores != ADAPTER_CAPPED) adapter_fail("the checker's score is above the maximum");
    return credit < 1 - 1e-12 ? credit : 1;
}

static double adapter_accepted(const struct adapter_stage* stage) {
    if (adapter_way->scores == ADAPTER_THRESHOLD) adapter_fail("the checker accepted without a score");
    return adapter_way->default_score >= 0 ? adapter_way->default_score / adapter_maximum(stage) : 1;
}

static const char* adapter_last_message(void) {
    static const char* const labels[] = {"ok",   "wrong answer", "wrong output format", "unexpected eof",
                                         "FAIL", "points ",      "partially correct ("};
    const char* last = adapter_errors;
    for (const char* line = adapter_errors; (line = strchr(line, '\n')) != NULL;) {
        ++line;
        for (size_t i = 0; i < sizeof labels / sizeof *labels; ++i) {
            if (strncmp(line, labels[i], strlen(labels[i])) == 0) last = line;
        }
    }
    return last;
}

// The number after the last `label`, or after the lowest if the checker may be quoting the output. With a
// status, only a percentage that testlib would exit with it for.
static const char* adapter_number_after(const char* label, int may_quote, int status) {
    const char* found = NULL;
    int found_starts_line = 0;
    for (const char* at = adapter_errors; (at = strstr(at, label)) != NULL;) {
        const int starts_line = at == adapter_errors || at[-1] == '\n';
        char* end;
        const double number = strtod(at += strlen(label), &end);
        const double base = status - number;
        if ((end == at && !starts_line) || (status >= 0 && base != 0 && base != 16 && base != 50)) continue;
        if (found == NULL || (may_quote ? end > at && number < atof(found) : starts_line || !found_starts_line))
            found = at;
        found_starts_line = found_starts_line || starts_line;
    }
    return found;
}

static double adapter_read_testlib(const struct adapter_stage* stage, int status) {
    static const char percent_label[] = "partially correct (";
    const char* const last = adapter_message = adapter_last_message();
    const int ends_with_percent = strncmp(last, percent_label, strlen(percent_label)) == 0;
    const int may_quote_percent = strstr(adapter_errors, percent_label) && adapter_output_has("partially");
    const int is_verdict = (status >= 1 && status <= 4) || status == 8;
    const char* points = status == 7 ? adapter_number_after("points ", adapter_output_has("points"), -1) : NULL;
    const char* percent = adapter_number_after(percent_label, adapter_output_has(percent_label),
                                               ends_with_percent && (status == 0 || status == 7) ? -1 : status);
    if (is_verdict && (may_quote_percent || (!ends_with_percent && last > adapter_errors))) percent = NULL;
    if (points != NULL && (!ends_with_percent || may_quote_percent)) percent = NULL;
    if (percent != NULL || status == 7) {
        // Even on a test that is worth nothing, no points are no pass.
        if (percent == NULL && points != NULL && adapter_maximum(stage) == 0 && atof(points) == 0) return -1;
        const double credit = percent != NULL ? adapter_credit(percent, 100)
                                              : adapter_credit(points ? points : adapter_errors, adapter_maximum(stage));
        return credit > 0 ? credit : -1;
    }
    if (status == 0) return adapter_accepted(stage);
    if (!is_verdict || status == 3) adapter_fail("the checker failed");
    return -1;
}

static double adapter_read_kattis(const struct adapter_stage* stage, int status) {
    size_t size;
    const char* score = adapter_take("score.txt", &size);
    const char* multiplier = adapter_take("score_multiplier.txt", &size);
    const char* message = adapter_host != ADAPTER_FOR_KATTIS ? adapter_take("judgemessage.txt", &size) : NULL;
    if (status != 42 && status != 43) adapter_fail("the checker failed");
    if (message != NULL) adapter_message = message;
    if (adapter_way->scores == ADAPTER_IGNORED) return status == 42 ? 1 : -1;
    if (score && multiplier) adapter_fail("the checker wrote two scores");
    if (!score && !multiplier) return status == 42 ? adapter_accepted(stage) : -1;
    if (status == 43 && atof(score ? score : multiplier) == 0) return -1;
    if (status == 43) adapter_fail("the checker wrote a score while rejecting");
    return score ? adapter_credit(score, adapter_maximum(stage)) : adapter_credit(multiplier, 1);
}

static double adapter_read_cms(int status) {
    size_t size;
    const char* score = adapter_take("adapter-score", &size);
    if (status != 0 || score == NULL) adapter_fail("the checker failed");
    const double credit = adapter_credit(score, 1);
    return credit > 0 ? credit : -1;
}

static double adapter_judge(const struct adapter_stage* stage, int* solution) {
    static const char* const left_early[] = {"\nEOFError", "\nBrokenPipeError", "int() with base 10: ''",
                                             "java.util.NoSuchElementException", NULL};
    static const char* const crashed[] = {"Traceback (",  "SyntaxError: ", "Exception in thread ", "\nNode.js v",
                                          "\ngoroutine ", "Sanitizer: ",   "Error: Could not find", NULL};
    if (!stage->is_interactor) {
        if (stage->protocol != ADAPTER_COMPARISON) adapter_clean_output();
        adapter_write("adapter-output", adapter_output, adapter_output_size);
    }
    const int status = adapter_run(stage, solution);
    if (status != 0 && status != 42 && stage->is_interactor && adapter_errors_have_any(left_early)) return -1;
    if (status != 0 && status != 42 && adapter_errors_have_any(crashed)) adapter_fail("the checker crashed");
    const double credit = stage->protocol == ADAPTER_KATTIS ? adapter_read_kattis(stage, status)
                          : stage->protocol == ADAPTER_CMS  ? adapter_read_cms(status)
                                                            : adapter_read_testlib(stage, status);
    if (stage->is_interactor) {
        adapter_output = adapter_take("adapter-output", &adapter_output_size);
        if (adapter_output == NULL) adapter_output = (char*)calloc(2, 1);
    }
    return credit;
}

static void adapter_pick_way(const char* name) {
    for (size_t i = 0; strcmp(adapter_way->name, name) != 0; adapter_way = adapter_ways + i) {
        if (++i == sizeof adapter_ways / sizeof *adapter_ways) adapter_fail("unknown way of checking");
    }
}

// CMS passes no arguments, so the first line of a file names the way. Returns the path of the rest.
static const char* adapter_pick_way_in(const char* path) {
    size_t size = 0;
    FILE* file = fopen(path, "rb");
    char* const text = file != NULL ? adapter_read(file, &size) : NULL;
    char* const end = text != NULL ? strchr(text, '\n') : NULL;
    if (end == NULL) adapter_fail("the test does not name a way of checking");
    *end = '\0';
    adapter_pick_way(text);
    adapter_write("adapter-test", end + 1, size - (size_t)(end + 1 - text));
    return adapter_path("adapter-test");
}

static void adapter_read_call(int count, char** words, int* solution) {
    if (count < (adapter_host == ADAPTER_FOR_CMS_MANAGER ? 3 : 4)) adapter_fail("too few arguments");
    adapter_self = words[0];
    adapter_input = adapter_host == ADAPTER_FOR_CMS_MANAGER ? "input.txt" : words[1];
    adapter_answer = adapter_host == ADAPTER_FOR_CMS_MANAGER ? "/dev/null" : words[2];
    if (adapter_host == ADAPTER_FOR_KATTIS) {
        adapter_folder = words[3];
        if (count > 4 && sizeof adapter_ways > sizeof *adapter_ways) adapter_pick_way(words[4]);
    } else {
        static char places[][32] = {"adapter-XXXXXX", "/tmp/adapter-XXXXXX", "/dev/shm/adapter-XXXXXX"};
        for (int i = 0; i < 3 && adapter_folder == NULL; ++i) adapter_folder = mkdtemp(places[i]);
        const char** const marked = adapter_host == ADAPTER_FOR_CMS_MANAGER ? &adapter_input : &adapter_answer;
        if (sizeof adapter_ways > sizeof *adapter_ways) *marked = adapter_pick_way_in(*marked);
    }
    if (adapter_host == ADAPTER_FOR_CMS_MANAGER) {
        // In the order in which the solution's side opens them.
        solution[1] = open(words[2], O_WRONLY | O_CLOEXEC);
        solution[0] = open(words[1], O_RDONLY | O_CLOEXEC);
        if (solution[0] < 0 || solution[1] < 0) adapter_fail("cannot open the pipes");
    } else if (!adapter_stages[0].is_interactor) {
        FILE* file = adapter_host == ADAPTER_FOR_KATTIS ? stdin : fopen(words[3], "rb");
        if (file == NULL) adapter_fail("cannot read the output");
        adapter_output = adapter_read(file, &adapter_output_size);
    }
}

// It runs before anything of a program that is linked with it, and starts that as a process of its own.
__attribute__((constructor(101))) static void adapter_start(int count, char** words) {
    const int has_returned = getenv("ADAPTER_STATUS") != NULL;
    if (getenv("ADAPTER_HAS_RUN") != NULL && !has_returned) {
        if (getenv("ADAPTER_RETURNS_TO") != NULL) on_exit(adapter_hand_back, getenv("ADAPTER_RETURNS_TO"));
        return;
    }
    signal(SIGPIPE, SIG_IGN);
    int solution[2] = {0, 1};
    if (has_returned) {
        adapter_folder = getenv("ADAPTER_FOLDER");
        adapter_way = adapter_ways + atoi(getenv("ADAPTER_WAY"));
    } else {
        adapter_read_call(count, words, solution);
    }
    double lowest = 1e300;
    for (int i = 0; i < (int)(sizeof adapter_stages / sizeof *adapter_stages) && lowest >= 0; ++i) {
        if (adapter_way->only_stage >= 0 && adapter_way->only_stage != i) continue;
        const double credit = adapter_judge(adapter_stages + i, solution);
        if (credit < lowest) lowest = credit;
    }
    if (adapter_way->scores == ADAPTER_ALL_OR_NOTHING && lowest > 0 && lowest < 1)
        adapter_fail("the checker gave partial credit, but the package was made for one that gives none");
    const int has_partial = adapter_way->scores >= ADAPTER_BOUNDED && adapter_way->scores != ADAPTER_THRESHOLD;
    adapter_exit(lowest == 0 && !has_partial ? -1 : lowest, NULL);
}

#if !ADAPTER_IS_LINKED
int main(void) {
    return 1;
}
#endif
