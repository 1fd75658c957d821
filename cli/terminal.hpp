#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <unistd.h>

namespace stockade::cli {

/// Call it only while the program has one thread.
inline const char* environment_variable(const char* name) {
    return std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets a variable
}

inline bool is_terminal(std::FILE* stream) {
    const char* kind = environment_variable("TERM");
    return isatty(fileno(stream)) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

inline bool wants_colour() {
    const char* refusal = environment_variable("NO_COLOR");
    return is_terminal(stdout) && (refusal == nullptr || *refusal == '\0');
}

}  // namespace stockade::cli
